// Paths are from the project's root, where `npm run lint` runs the linter.

import js from '@eslint/js';
import globals from 'globals';

import oldBrowsers from './eslint.old-browsers.js';

const HTML_SINKS = ['innerHTML', 'outerHTML', 'insertAdjacentHTML', 'srcdoc', 'createContextualFragment'];

export default [
	{ ...js.configs.recommended, files: ['**/*.js'] },
	{
		files: ['**/*.js'],
		languageOptions: { ecmaVersion: 2022, globals: globals.browser },
		rules: {
			eqeqeq: 'error',
			'max-len': ['error', { code: 120, tabWidth: 2 }],
			'max-lines': ['error', 400],
			'no-eval': 'error',
			'no-restricted-properties': ['error', ...HTML_SINKS.map((property) => ({ property, message: 'Use h().' }))],
			'no-shadow': 'error',
			'no-var': 'error',
			'prefer-const': 'error',
		},
	},
	{ files: ['tests/browser/**'], languageOptions: { globals: globals.node } },
	...oldBrowsers,
];

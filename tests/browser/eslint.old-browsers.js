// Holds the page to the oldest browsers that it supports. src/page/check.js has the same versions.
//
// eslint-plugin-compat knows exact versions, but not what a method is called on, nor CSS. The Baseline rules cover
// those: Baseline 2021 is what every browser had by the end of that year, which is when Safari 15 came out.

import css from '@eslint/css';
import parser from '@typescript-eslint/parser';
import baseline from 'eslint-plugin-baseline-js';
import compat from 'eslint-plugin-compat';

const BROWSERS = ['safari >= 15', 'ios_saf >= 15', 'firefox >= 115', 'chrome >= 100'];
const BASELINE = 2021;

const SCRIPT_RULES = {
	'compat/compat': 'error',
	'baseline/use-baseline': ['error', {
		available: BASELINE,
		includeWebApis: { preset: 'type-aware' },
		includeJsBuiltins: { preset: 'type-aware' },
		// The page has a button for the first two only where they exist. The others work in all these browsers.
		ignoreFeatures: ['fullscreen', 'share', 'execcommand', 'keyboard-events', 'print', 'window'],
	}],
	'no-restricted-syntax': ['error', { selector: 'StaticBlock', message: 'Safari has static blocks only from 16.4.' }],
};

/** Safari's faults that the Baseline rule cannot see, each as a selector and a remedy. */
const STYLE_FAULTS = [
	[
		'Declaration[property="user-select"]:not(Declaration[property="-webkit-user-select"] + Declaration)',
		'Put -webkit-user-select before it.',
	],
	[
		'Declaration[property="content"]:has(Operator[value="/"]):not(Declaration[property="content"] + Declaration)',
		'Put a content with no alternative text before it.',
	],
	['Declaration[property="text-decoration"] > Value[children.length>1]', 'Use text-decoration-line and the like.'],
	[
		'Declaration[property=/^(align-(items|self|content)|justify-content)$/] Identifier[name=/^(start|end)$/]',
		'Use flex-start or flex-end.',
	],
	['FeatureRange', 'Use min-width and the like.'],
	['SelectorList[children.length>1] PseudoClassSelector[name="focus-visible"]', 'Give it a rule of its own.'],
];

const STYLE_RULES = {
	// A browser that lacks one of these only looks a little plainer.
	'css/use-baseline': ['error', {
		available: BASELINE,
		allowProperties: ['accent-color', 'outline', 'print-color-adjust', 'resize', 'user-select'],
		allowPropertyValues: { 'overflow-wrap': ['anywhere'] },
		allowSelectors: ['focus-visible', 'marker'],
		allowMediaConditions: ['forced-colors'],
	}],
	'no-restricted-syntax': [
		'error',
		...STYLE_FAULTS.map(([selector, remedy]) => ({ selector, message: `Safari 15 ignores this. ${remedy}` })),
	],
};

export default [
	{
		files: ['src/page/**/*.js'],
		ignores: ['src/page/check.js'],
		languageOptions: { parser, parserOptions: { project: 'tsconfig.json', tsconfigRootDir: import.meta.dirname } },
		plugins: { baseline, compat },
		settings: {
			browsers: BROWSERS,
			polyfills: ['document.fullscreenEnabled', 'document.fullscreenElement', 'document.exitFullscreen'],
		},
		rules: SCRIPT_RULES,
	},
	{
		files: ['src/page/check.js'],
		languageOptions: { ecmaVersion: 5, sourceType: 'script' },
		rules: { 'no-var': 'off' },
	},
	{ files: ['src/page/**/*.css'], language: 'css/css', plugins: { css }, rules: STYLE_RULES },
];

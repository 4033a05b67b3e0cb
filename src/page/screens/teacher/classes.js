// A teacher's classes: what each is called, its language, and going from one to another.

/** @import { RoomView } from '../../protocol.js' */
import { ask } from '../../core/connection.js';
import { h } from '../../core/dom.js';
import { noticeOf } from '../../core/replies.js';
import { knownClasses, labelOf, moveToClass } from '../../core/seat.js';
import { state, tell } from '../../core/state.js';
import { view } from '../../core/view.js';
import { button, choice, field, form, isolated } from '../../parts/controls.js';
import { TITLE } from '../entrances.js';

/** Languages that devices often have a voice for. */
const LANGUAGES = `ar bg-BG bn-IN ca-ES cs-CZ cy-GB da-DK de-DE el-GR en-AU en-CA en-GB en-IE en-IN en-NZ en-US en-ZA
	es-ES es-MX fi-FI fr-CA fr-FR ga-IE he-IL hi-IN hr-HR hu-HU id-ID it-IT ja-JP ko-KR ms-MY nb-NO nl-NL pl-PL pt-BR
	pt-PT ro-RO ru-RU sk-SK sv-SE ta-IN th-TH tr-TR uk-UA ur-PK vi-VN zh-CN zh-HK zh-TW`.split(/\s+/);

/** Each tag with its name, in the order of the names. It is made on first use. @type {string[][] | undefined} */
let languageOptions;

/** The name of a download from the open class. @param {string} subject @param {string} extension */
export function fileName(subject, extension) {
	const words = `wordhall ${subject} ${view.room?.title ?? view.room?.room}`.match(/[\p{L}\p{M}\p{N}]+/gu);
	return `${words?.join('-')}.${extension}`;
}

/** Her other classes, each one tap away. */
export function classSwitcher() {
	const others = knownClasses().filter(({ code }) => code !== state.seat?.code);
	return h('nav.classes', { 'aria-label': 'Your other classes' },
		others.map((seat) => button(isolated(labelOf(seat)), () => moveToClass(seat), { key: seat.code, class: 'small' })),
		h('a.button.small', { href: '#teach' }, 'Another class…'));
}

/** @param {RoomView} room */
export function titleAndLanguage({ title, language }) {
	/** @param {Record<string, string>} values */
	async function rename(values) {
		const named = noticeOf(await ask(`/title ${values.title}`), 'title_set');
		if (named) tell(named.text, 'good');
	}
	return h('section.card',
		h('h2', 'Title and language'),
		form('.fields', rename,
			field('Title', { ...TITLE, required: true, value: title ?? '' }), h('button.button', 'Save the title')),
		choice('Language of the words', languages(language), language ?? '', (tag) => ask(`/language ${tag}`)),
		h('p.note', 'Devices speak the words with a voice for this language.'));
}

/** @param {string | null} current may be a tag that was typed in a terminal */
function languages(current) {
	if (!languageOptions) {
		const names = new Intl.DisplayNames('en', { type: 'language', languageDisplay: 'standard' });
		languageOptions = LANGUAGES.map((tag) => [tag, names.of(tag) ?? tag]);
		languageOptions.sort(([, one], [, other]) => one.localeCompare(other));
	}
	if (current && LANGUAGES.includes(current)) return languageOptions;
	return [[current ?? '', current ?? 'Not chosen'], ...languageOptions];
}

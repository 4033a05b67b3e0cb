// Which words are hard and who needs help.

import { h } from '../../core/dom.js';
import { noticeOf, rowsOf } from '../../core/replies.js';
import { state } from '../../core/state.js';
import { capitalised } from '../../core/wording.js';
import { button, choice } from '../../parts/controls.js';
import { topicOptions } from '../../parts/round.js';
import { download } from '../../parts/sharing.js';
import { fileName } from './classes.js';
import { Fetched } from './fetched.js';
import { getFile } from './requests.js';
import { sortable, wordsTable } from './tries.js';

const report = new Fetched();
let topic = '';
/** Every topic that has results, as the report on all topics last gave them. @type {string[]} */
let topicsTried = [];

export async function refreshReport(chosen = '') {
	topic = chosen;
	if (!topic) topicsTried = [];
	await report.ask(`/report ${topic}`);
}

export function reportStatus() {
	return report.status();
}

export function pupilsInReport() {
	return (report.reply && rowsOf(report.reply, 'report_pupils')) ?? [];
}

export function reportTab() {
	const { reply } = report;
	const summary = reply && noticeOf(reply, 'report');
	const words = (reply && rowsOf(reply, 'report_words')) ?? [];
	const topics = [...topicOptions('All topics'), ...formerTopics()];
	/** @param {string} chosen */
	function choose(chosen) {
		if (summary && !topic) topicsTried = summary.topics;
		return refreshReport(chosen);
	}
	return [
		h('div.titlebar',
			topics.length > 1 && choice('Topic', topics, topic, choose),
			h('div.actions', button('Refresh', () => refreshReport(topic)), button('Download CSV', downloadResults))),
		report.status(),
		reply && words.length === 0 && h('section.card.centred',
			h('h2', 'No results yet'), h('p', 'They come from your rounds and tests, and from pupils’ own practice.')),
		words.length > 0 && [
			wordsTable(words, summary?.words_left_out ?? 0),
			sortable('Pupils', 'Pupil', 'Hard words',
				pupilsInReport().map((row) => ({ ...row, name: row.player, examples: row.hard_words }))),
		],
	];
}

/** The choices for topics that have results, but have left the list. */
function formerTopics() {
	const tried = (!topic && report.reply && noticeOf(report.reply, 'report')?.topics) || topicsTried;
	const listed = new Set(state.topics.map((name) => name.toLowerCase()));
	const former = tried.filter((name) => !listed.has(name.toLowerCase()));
	return former.map((name) => [name, `${capitalised(name)} (no longer in the list)`]);
}

async function downloadResults() {
	const name = fileName(`results ${topic}`, 'csv');
	const file = await getFile('results.csv', { topic });
	if (file) download(name, file);
}

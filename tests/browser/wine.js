// A lesson on the Windows program, whose path is the argument. tests/packaging/wine sets Wine up, and runs this.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { after, test } from 'node:test';

import { closeBrowser, guess, press, reconnected, see, seeBoard } from './support/browser.js';
import { joinByLink, openClass, rowNames, saveList } from './support/jobs.js';
import { terminal } from './support/server.js';

const SERVER = { url: 'http://localhost:4080', port: 4000 };

after(closeBrowser);

/** Returns a function that stops it as Ctrl-C does, and gives its exit code. */
async function startClassroom(t) {
	const command = [process.argv[2], 'classroom', '--listen', '4000'];
	const child = spawn('wine', command, { stdio: ['ignore', 'pipe', 'inherit'] });
	const exited = once(child, 'exit');
	t.after(() => child.kill('SIGKILL'));
	for await (const line of createInterface(child.stdout)) {
		if (line.startsWith('To stop')) break;
	}
	child.stdout.resume();
	return async () => {
		child.kill('SIGINT');
		const [code] = await exited;
		return code;
	};
}

test('a game over the text port, a class on the page, and a restart in mid-round', async (t) => {
	const stop = await startClassroom(t);
	const player = await terminal(t, SERVER);
	await player.type('hangman', /hangman> /);
	await player.type('e\nt\na\no\ni\nn\ns\nr\nh\nl\nz\nq\nx\nj\nk\nv\nw\ny', /The word was/);

	const { page: teacher, code } = await openClass(t, SERVER, 'Year 4');
	await saveList(teacher, 'otter: Floats on its back');
	const ada = await joinByLink(t, SERVER, code, 'Ada');
	await press(teacher, 'Deal a word');
	await press(ada, 'T');
	await seeBoard(ada, '_TT__');

	assert.equal(await stop(), 0);
	await see(ada, 'The server is shutting down');
	await startClassroom(t);
	for (const page of [teacher, ada]) await reconnected(page);
	await seeBoard(ada, '_TT__');
	await guess(ada, 'otter');
	await see(teacher, 'Round 1: the word was');
	assert.deepEqual(await rowNames(teacher, 'Standings'), ['1Ada']);
});

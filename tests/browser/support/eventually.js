// Waiting for a check to pass, where Playwright's own waiting does not serve.

import assert from 'node:assert/strict';
import { setTimeout as pause } from 'node:timers/promises';

const PATIENCE_MS = 30_000;

/** Tries `check` until no assertion in it fails, and gives what it returns. */
export async function eventually(check) {
	const deadline = Date.now() + PATIENCE_MS;
	for (;;) {
		try {
			return await check();
		} catch (error) {
			if (!(error instanceof assert.AssertionError) || Date.now() > deadline) throw error;
		}
		await pause(100);
	}
}

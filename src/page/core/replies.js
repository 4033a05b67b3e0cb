// Finding things in a reply. docs/protocol.md describes its blocks.

/** @import { Block, Fields, Notice, NoticeOf, Reply, Rows } from '../types.js' */

/** @template {Block['type']} Type @param {Reply} reply @param {Type} type */
export function blocksOf(reply, type) {
	return /** @type {Extract<Block, { type: Type }>[]} */ (reply.blocks.filter((block) => block.type === type));
}

/** @template {keyof Fields} Code @param {Reply} reply @param {Code} code */
export function noticeOf(reply, code) {
	return /** @type {NoticeOf<Code> | undefined} */ (blocksOf(reply, 'notice').find((notice) => notice.code === code));
}

/** @template {keyof Rows} Code @param {Reply} reply @param {Code} code */
export function rowsOf(reply, code) {
	return /** @type {Rows[Code][] | undefined} */ (blocksOf(reply, 'table').find((table) => table.code === code)?.rows);
}

/** @param {Reply} reply @returns {Notice | undefined} */
export function refusalOf(reply) {
	return blocksOf(reply, 'notice').find((notice) => notice.refused);
}

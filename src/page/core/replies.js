// Finding things in a reply. docs/protocol.md describes its blocks.

/** @import { Block, Reply } from '../protocol.js' */
/** @import { BlockOf, Notice, NoticeOf, RowsOf, Table } from '../types.js' */

/** @template {Block['type']} Type @param {Reply} reply @param {Type} type */
export function blocksOf(reply, type) {
	return /** @type {BlockOf<Type>[]} */ (reply.blocks.filter((block) => block.type === type));
}

/** @template {Notice['code']} Code @param {Reply} reply @param {Code} code */
export function noticeOf(reply, code) {
	return /** @type {NoticeOf<Code> | undefined} */ (blocksOf(reply, 'notice').find((notice) => notice.code === code));
}

/** @template {Table['code']} Code @param {Reply} reply @param {Code} code */
export function rowsOf(reply, code) {
	return /** @type {RowsOf<Code> | undefined} */ (blocksOf(reply, 'table').find((table) => table.code === code)?.rows);
}

/** @param {Reply} reply @returns {Notice | undefined} */
export function refusalOf(reply) {
	return blocksOf(reply, 'notice').find((notice) => notice.refused);
}

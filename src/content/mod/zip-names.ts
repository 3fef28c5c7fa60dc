import type { FileEntry } from '@zip.js/zip.js';
import { createScanner } from 'jsonc-parser';
import { foldPath, isJsonPath } from '../paths.ts';

type Decode = (rawName: Uint8Array) => string;

/** Bytes 128 to 255 of the Western and Central European DOS code pages, which TextDecoder lacks. */
const CP850 =
  'ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐└┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u00ad±‗¾¶§÷¸°¨·¹³²■\u00a0';
const CP852 =
  'ÇüéâäůćçłëŐőîŹÄĆÉĹĺôöĽľŚśÖÜŤťŁ×čáíóúĄąŽžĘę¬źČş«»░▒▓│┤ÁÂĚŞ╣║╗╝Żż┐└┴┬├─┼Ăă╚╔╩╦╠═╬¤đĐĎËďŇÍÎě┘┌█▄ŢŮ▀ÓßÔŃńňŠšŔÚŕŰýÝţ´\u00ad˝˛ˇ˘§÷¸°¨˙űŘř■\u00a0';

const byTable =
  (upperHalf: string): Decode =>
  (rawName) =>
    Array.from(rawName, (byte) => (byte < 128 ? String.fromCharCode(byte) : upperHalf[byte - 128])).join('');

const CODE_PAGES: readonly Decode[] = [
  byTable(CP850),
  byTable(CP852),
  ...['windows-1252', 'ibm866', 'shift_jis', 'gbk', 'euc-kr', 'big5'].map(
    (label): Decode =>
      (rawName) =>
        new TextDecoder(label).decode(rawName),
  ),
];

/** The path segments of every non-ASCII string in the JSON files, treating all strings as paths. */
function mentionedNames(contents: ReadonlyMap<FileEntry, Uint8Array>): Set<string> {
  const names = new Set<string>();
  for (const [{ filename }, bytes] of contents) {
    if (!isJsonPath(filename)) continue;
    const text = new TextDecoder().decode(bytes);
    const scanner = createScanner(text, true);
    while (scanner.getPosition() < text.length) {
      scanner.scan();
      const value = scanner.getTokenValue();
      if (/[^ -~]/.test(value)) for (const step of foldPath(value).split('/')) names.add(step);
    }
  }
  return names;
}

/**
 * Windows writes names in its locale's code page, and a zip does not record which. This picks the one in which the mod's
 * JSON refers to the most names, and otherwise keeps the format's default, code page 437.
 */
export function decodeNames(contents: ReadonlyMap<FileEntry, Uint8Array>): string[] {
  const entries = [...contents.keys()];
  const standard = entries.map(({ filename }) => filename);
  if (entries.every(({ filenameUTF8 }) => filenameUTF8)) return standard;
  const mentioned = mentionedNames(contents);
  const score = (paths: string[]): number =>
    paths.flatMap((path) => foldPath(path).split('/')).filter((step) => mentioned.has(step)).length;
  return CODE_PAGES.map((decode) =>
    entries.map(({ filename, filenameUTF8, rawFilename }) => (filenameUTF8 ? filename : decode(rawFilename))),
  ).reduce((best, paths) => (score(paths) > score(best) ? paths : best), standard);
}

// Writing a zip of text files, uncompressed. It needs no Python, so work can always be downloaded.
// The layout is that of PKWARE's APPNOTE.TXT, section 4.3.

import type { Texts } from "./bench";

const short = (value: number) => [value & 255, (value >>> 8) & 255];
const long = (value: number) => [...short(value), ...short(value >>> 16)];
const zeros = (count: number) => Array<number>(count).fill(0);
const encoded = (text: string) => [...new TextEncoder().encode(text)];

function crc32(bytes: number[]): number {
  let sum = -1;
  for (const byte of bytes) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return ~sum;
}

/** Returns the time as MS-DOS kept it. */
function now(): number[] {
  const at = new Date();
  const time = (at.getHours() << 11) | (at.getMinutes() << 5) | (at.getSeconds() >> 1);
  const date = ((at.getFullYear() - 1980) << 9) | ((at.getMonth() + 1) << 5) | at.getDate();
  return [...short(time), ...short(date)];
}

/** Returns the archive in base 64. */
export function zip(texts: Texts): string {
  let files: number[] = [];
  let index: number[] = [];
  for (const [file, text] of Object.entries(texts)) {
    const [name, data] = [encoded(file), encoded(text)];
    const sizes = [long(data.length), long(data.length), short(name.length), zeros(2)];
    const header = [short(10), zeros(4), now(), long(crc32(data)), ...sizes].flat();
    index = index.concat(long(0x02014b50), short(10), header, zeros(10), long(files.length), name);
    files = files.concat(long(0x04034b50), header, name, data);
  }
  const count = short(Object.keys(texts).length);
  const end = [long(0x06054b50), zeros(4), count, count, long(index.length), long(files.length)];
  const bytes = files.concat(index, ...end, zeros(2));
  return btoa(bytes.map((byte) => String.fromCharCode(byte)).join(""));
}

// This browser's player, and the one connection that all pages share.
import { stored } from '../ui/stored';
import { Connection } from './connection';
import { isServerDown } from './http';

export const MAX_NAME = 40;

export const token = stored('token', '');
export const playerName = stored('name', '');

const url = new URL('ws', document.baseURI).href.replace(/^http/, 'ws');
export const connection = new Connection(url, { token, name: playerName }, isServerDown);

for (const type of ['online', 'pageshow']) addEventListener(type, () => connection.check());
for (const type of ['visibilitychange', 'resume']) {
  document.addEventListener(type, () => document.hidden || connection.check());
}

/** What the server takes as a name or a chat line, from whatever was typed or pasted. */
export function printable(typed: string, most = MAX_NAME): string {
  // The two joiners stay: Persian spelling and emoji need them.
  const text = typed.replace(/\s+/gu, ' ').replace(/(?!\u200c|\u200d)[\p{Cc}\p{Cf}\p{Cs}]/gu, '');
  if (/^[\p{Default_Ignorable_Code_Point}\u2800 ]*$/u.test(text)) return '';
  return [...text.trim()].slice(0, most).join('').trim();
}

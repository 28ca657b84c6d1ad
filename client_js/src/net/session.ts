// This browser's player, and the one connection that all pages share.
import { stored } from '../ui/stored';
import { Connection } from './connection';
import { isServerDown } from './http';

export { MAX_NAME, printable } from '../ui/printable';

export const token = stored('token', '');
export const playerName = stored('name', '');

const url = new URL('ws', document.baseURI).href.replace(/^http/, 'ws');
export const connection = new Connection(url, { token, name: playerName }, isServerDown);

for (const type of ['online', 'pageshow']) addEventListener(type, () => connection.check());
for (const type of ['visibilitychange', 'resume']) {
  document.addEventListener(type, () => document.hidden || connection.check());
}

// The challenges that wait for this member's answer.
import { signal } from '@preact/signals';
import { connection } from '../net/session';
import type { Listing } from '../wire/protocol';

export const challenges = signal<Listing[]>([]);

connection.listen((message) => {
  // Those that still stand come again after each `welcome`.
  if (message.type === 'welcome') challenges.value = [];
  else if (message.type === 'challenged' || message.type === 'challenge_ended') {
    const others = challenges.peek().filter(({ room }) => room !== message.room);
    challenges.value = message.type === 'challenged' ? [message.game, ...others] : others;
  }
});

// The challenges that wait for this member's answer.
import { signal } from '@preact/signals';
import { connection } from '../net/session';
import type { Listing } from '../wire/protocol';

export const challenges = signal<Listing[]>([]);

export function dropChallenges(isOver: (game: Listing) => boolean): void {
  challenges.value = challenges.peek().filter((game) => !isOver(game));
}

connection.listen((message) => {
  // Those that still stand come again after each `welcome`.
  if (message.type === 'welcome') challenges.value = [];
  else if (message.type === 'challenge_ended') dropChallenges(({ room }) => room === message.room);
  else if (message.type === 'challenged') {
    const others = challenges.peek().filter(({ room }) => room !== message.room);
    challenges.value = [message.game, ...others];
  }
});

// Offers in words: who asks for what, and whose answer is missing.
import type { OfferFrame } from '../../wire/protocol';
import { listed } from '../words';
import type { Scene } from './scene';

export const OFFERS = {
  draw: { question: 'A draw?', made: 'Draw offered.', off: 'The draw offer is off.' },
  takeback: { question: 'Take back?', made: 'Takeback asked.', off: 'The takeback offer is off.' },
  pause: { question: 'Pause?', made: 'Pause asked.', off: 'The pause offer is off.' },
  resume: { question: 'Resume?', made: 'Ready to resume.', off: 'The offer to resume is off.' },
  rematch: { question: 'A rematch?', made: 'Rematch offered.', off: 'The rematch offer is off.' },
};

/** How many moves go if the latest one by any of `seats` is taken back. Zero if none may be. */
export function takebackLength({ state, timeline }: Scene, seats: number[]): number {
  const moves = timeline.moves.value;
  for (let ply = state.ply; ply > (state.sealed ?? 0); ply--) {
    if (seats.includes(moves.get(ply)?.seat ?? -1)) return state.ply - ply + 1;
  }
  return 0;
}

export function offerSentence(scene: Scene, { kind, seats }: OfferFrame): string {
  const name = scene.names[seats[0] ?? 0];
  const count = takebackLength(scene, seats.slice(0, 1));
  const takeback = [
    `${name} asks to take back their last move, and any since.`,
    `${name} asks to take back a move.`,
  ];
  return {
    draw: `${name} offers a draw.`,
    takeback: takeback[count] ?? `${name} asks to take back ${count} moves.`,
    pause: `${name} asks to pause the game.`,
    resume: `${name} asks to resume the game.`,
    rematch: `${name} offers a rematch.`,
  }[kind];
}

/** The offer that waits for the viewer's answer. */
export function offerToAnswer({ state, seat, playing }: Scene): OfferFrame | undefined {
  if (seat === null || !(playing || state.result)) return undefined;
  return state.offers?.find(({ seats }) => !seats.includes(seat));
}

/** For one who has agreed to an offer: whom it waits for, or who of them has left. */
export function awaitedSentence({ room, state, names }: Scene, offer: OfferFrame): string {
  const { kind, seats } = offer;
  const awaited = state.seats.flatMap((taken, at) => {
    if (!taken || seats.includes(at) || (taken.out && kind !== 'rematch')) return [];
    // The computer agrees at once. As a stand-in it speaks for its player only about pauses.
    const agrees = taken.player.startsWith('bot-') || (taken.bot && /pause|resume/.test(kind));
    return agrees ? [] : at;
  });
  const gone = awaited.filter((at) => room.presence.value?.online[at] === false);
  const who = listed((gone.length ? gone : awaited).map((at) => names[at] ?? ''));
  const waiting = [`Waiting for ${who}.`, `${who} has left.`][gone.length] ?? `${who} have left.`;
  return who ? `${OFFERS[kind].made} ${waiting}` : OFFERS[kind].made;
}

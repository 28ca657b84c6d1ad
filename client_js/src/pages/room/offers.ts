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
export function offerToAnswer({ state, seat }: Scene): OfferFrame | undefined {
  return state.offers?.find(({ awaited }) => seat !== null && awaited.includes(seat));
}

/** Of those whom an offer waits for, the ones who are not in the room. */
export function awaitedButGone({ room }: Scene, { awaited }: OfferFrame): number[] {
  return awaited.filter((at) => room.presence.value?.online[at] === false);
}

/** For one who has agreed to an offer: whom it waits for, or who of them has left. */
export function awaitedSentence(scene: Scene, offer: OfferFrame): string {
  const gone = awaitedButGone(scene, offer);
  const who = listed((gone.length ? gone : offer.awaited).map((at) => scene.names[at] ?? ''));
  const waiting = [`Waiting for ${who}.`, `${who} has left.`][gone.length] ?? `${who} have left.`;
  return who ? `${OFFERS[offer.kind].made} ${waiting}` : OFFERS[offer.kind].made;
}

/** What to do about an offer that may never be answered. */
export function wayOut(scene: Scene, offer: OfferFrame): string | null {
  if (!awaitedButGone(scene, offer).length) return null;
  if (offer.kind !== 'rematch')
    return 'No answer can come until they are back. You can withdraw the offer.';
  return scene.state.clock?.days
    ? 'The offer lapses after 3 days. You can start a new game instead.'
    : 'The offer lapses after 10 minutes. You can start a new game instead.';
}

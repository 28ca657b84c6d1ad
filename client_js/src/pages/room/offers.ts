// Offers in words: who asks for what, and whose answer is missing.
import { plural, t } from '@lingui/core/macro';
import { hasMoved } from '../../app/standing';
import { sentences } from '../../i18n/formats';
import type { OfferFrame } from '../../wire/protocol';
import { listed } from '../words';
import type { Scene } from './scene';

export function offerWords(kind: OfferFrame['kind']) {
  return {
    draw: { question: t`A draw?`, made: t`Draw offered.`, off: t`The draw offer is off.` },
    takeback: {
      question: t`Take back?`,
      made: t`Takeback asked.`,
      off: t`The takeback offer is off.`,
    },
    pause: { question: t`Pause?`, made: t`Pause asked.`, off: t`The pause offer is off.` },
    resume: {
      question: t`Resume?`,
      made: t`Ready to resume.`,
      off: t`The offer to resume is off.`,
    },
    rematch: {
      question: t`A rematch?`,
      made: t`Rematch offered.`,
      off: t`The rematch offer is off.`,
    },
  }[kind];
}

/** How many moves go if the latest one by any of `seats` is taken back. Zero if none may be. */
export function takebackLength({ state, timeline }: Scene, seats: number[]): number {
  const moves = timeline.moves.value;
  for (let ply = state.ply; ply > (state.sealed ?? 0); ply--) {
    if (seats.includes(moves.get(ply)?.seat ?? -1)) return state.ply - ply + 1;
  }
  return 0;
}

export function offerSentence(scene: Scene, { kind, seats }: OfferFrame): string {
  const name = scene.names[seats[0] ?? 0] ?? '';
  const count = takebackLength(scene, seats.slice(0, 1));
  return {
    draw: t`${name} offers a draw.`,
    takeback: count
      ? plural(count, {
          one: `${name} asks to take back a move.`,
          other: `${name} asks to take back # moves.`,
        })
      : t`${name} asks to take back their last move, and any since.`,
    pause: t`${name} asks to pause the game.`,
    resume: t`${name} asks to resume the game.`,
    rematch: t`${name} offers a rematch.`,
  }[kind];
}

/** The offer that waits for the viewer's answer. */
export function offerToAnswer({ state, seat }: Scene): OfferFrame | undefined {
  return state.offers?.find(({ awaited }) => seat !== null && awaited.includes(seat));
}

/** Of those whom an offer waits for, the ones who are not in the room. */
function awaitedButGone({ room }: Scene, { awaited }: OfferFrame): number[] {
  return awaited.filter((at) => room.presence.value?.online[at] === false);
}

export function absenceSentence({ state, names }: Scene, gone: number[]): string {
  const who = listed(gone.map((at) => names[at] ?? ''));
  if (state.result || gone.every((at) => hasMoved(state, at)))
    return gone.length > 1 ? t`${{ names: who }} have left.` : t`${{ name: who }} has left.`;
  return gone.length > 1 ? t`${{ names: who }} are away.` : t`${{ name: who }} is away.`;
}

/** For one who has agreed to an offer: whom it waits for, or who of them has left. */
export function awaitedSentence(scene: Scene, offer: OfferFrame): string {
  const gone = awaitedButGone(scene, offer);
  const who = listed(offer.awaited.map((at) => scene.names[at] ?? ''));
  const waiting = gone.length ? absenceSentence(scene, gone) : t`Waiting for ${who}.`;
  return sentences(offerWords(offer.kind).made, who && waiting);
}

/** What to do about an offer that may never be answered. */
export function wayOut(scene: Scene, offer: OfferFrame): string | null {
  if (!awaitedButGone(scene, offer).length) return null;
  if (offer.kind !== 'rematch')
    return t`No answer can come until they are back. You can withdraw the offer.`;
  return scene.state.clock?.days
    ? t`The offer lapses after 3 days. You can start a new game instead.`
    : t`The offer lapses after 10 minutes. You can start a new game instead.`;
}

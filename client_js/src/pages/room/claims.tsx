// What a player can do about someone who has left.
import { t } from '@lingui/core/macro';
import { useTimeUntil } from '../../app/countdown';
import { hasMoved } from '../../app/standing';
import { isBuiltIn } from '../../games/catalog';
import { formatDuration } from '../../i18n/formats';
import { Button } from '../../ui/button';
import { confirm, useQuestionLapse } from '../../ui/dialog';
import { Bar } from '../table/table';
import { timeLeft } from '../words';
import { allRacersGoneAt, type ClaimEffect, foreseeClaim } from './claim-effect';
import { absenceSentence } from './offers';
import type { Scene } from './scene';

/** A claim that is further off than this needs no word yet, unless the game is paused. */
const SOON = 120_000;

export function pauseRule(): string {
  return t`Whoever leaves an offer to resume unanswered for 7 days can lose by a claim.`;
}

/** The other seat that has been gone the longest, and when the viewer may claim against it. */
export function absentee({ room, seat, playing }: Scene) {
  const times = playing ? (room.presence.value?.claim_at ?? []) : [];
  const gone = times.flatMap((claimAt, at) =>
    claimAt === null || at === seat ? [] : { at, claimAt },
  );
  return gone.sort((a, b) => a.claimAt - b.claimAt)[0];
}

/** Someone who has made no move may only be on another page, and not know that play has begun. */
export function absenceHeadline({ state, names }: Scene, at: number): string {
  const name = names[at] ?? '';
  return hasMoved(state, at) ? t`${name} has left` : t`${name} is away`;
}

function allGoneAt({ room, state }: Scene): number | null {
  return allRacersGoneAt(state, room.presence.value?.claim_at ?? []);
}

/** Says when a claim against the seat `at` opens. */
export function claimCountdown(scene: Scene, at: number, untilOpen: number): string | null {
  const { room, state, names } = scene;
  const opens = room.presence.value?.claim_at[at] ?? 0;
  const { effect, wait: more } = foreseeClaim(state, at, (allGoneAt(scene) ?? Infinity) - opens);
  const wait = untilOpen + more;
  if (!state.paused && wait >= SOON) return null;
  const name = names[at] ?? '';
  const time = wait < SOON ? formatDuration({ second: Math.ceil(wait / 1000) }) : timeLeft(wait);
  if (effect === 'calls off') return t`${name} is away. In ${time} you may call the game off.`;
  if (effect === 'ends race') return t`${name} is away. In ${time} you may end the race.`;
  return state.paused
    ? t`If ${name} hasn’t answered in ${time}, you may claim the game.`
    : t`${name} is away. In ${time} you may go on without them.`;
}

/** A claim's button, and what to ask first unless it can only do good. */
function claimWords(
  { game, names }: Scene,
  at: number,
  effect: ClaimEffect,
): { action: string; title?: string; text?: string } {
  if (effect === 'calls off') return { action: t`Call the game off` };
  if (effect === 'wins') return { action: t`Claim the win` };
  if (effect === 'ends race') {
    return {
      action: t`End the race`,
      title: t`End the race?`,
      text: t`The scores decide as they stand, so you may lose. This can’t be taken back.`,
    };
  }
  return {
    action: t`Put them out`,
    title: t`Put ${{ name: names[at] ?? '' }} out of the game?`,
    // A plug-in need not have `withdraw`.
    text: isBuiltIn(game.id)
      ? t`The rest play on without them. This can’t be taken back.`
      : t`The rest play on if this game allows it, and otherwise it ends. This can’t be taken back.`,
  };
}

interface Props {
  scene: Scene;
  /** The seat that can be claimed against. */
  at: number;
  turn: string;
}

export function ClaimBar({ scene, at, turn }: Props) {
  const { state, names, myTurn, act, allows } = scene;
  const { effect, wait } = foreseeClaim(state, at, useTimeUntil(allGoneAt(scene)) ?? Infinity);
  const aborts = effect === 'calls off';
  const { action, title, text = '' } = claimWords(scene, at, effect);
  useQuestionLapse(title, (question) => question.title === title);
  async function claim(): Promise<void> {
    if (wait) return;
    if (!title || (await confirm({ title, text, action }))) act({ type: 'claim', seat: at });
  }
  let detail = t`You can also wait.`;
  if (state.paused) detail = t`No answer in 7 days.`;
  else if (myTurn) detail = absenceSentence(scene, [at]);
  return (
    <Bar
      calling
      meaning={`${action} ${at}`}
      names={names}
      headline={myTurn ? turn : absenceHeadline(scene, at)}
      detail={detail}
      note={aborts ? t`Not everyone has moved, so calling the game off wins nothing.` : null}
    >
      <Button kind="primary" class="wordy" aria-disabled={!!wait || undefined} onClick={claim}>
        {action}
      </Button>
      {allows('stand_ins') && (
        <Button class="wordy" onClick={() => act({ type: 'stand_in', seat: at })}>
          {t`Let the computer stand in`}
        </Button>
      )}
    </Bar>
  );
}

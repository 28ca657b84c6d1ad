// How a room gets its viewer's attention: the tab's title, sounds, speech and notifications.
import { plural, t } from '@lingui/core/macro';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { showBanner } from '../../app/banners';
import { showNotification } from '../../app/notifications';
import { navigate, useTitle } from '../../app/router';
import { sentences } from '../../i18n/formats';
import { useChange } from '../../ui/change';
import { announce, toast } from '../../ui/notices';
import { playSound } from '../../ui/sound';
import { narrate } from '../table/moves';
import type { Position } from '../table/position';
import { listed } from '../words';
import { pauseRule } from './claims';
import { offerSentence, offerToAnswer, offerWords } from './offers';
import type { Scene } from './scene';
import { resultWords, turnHeadline } from './status';

/** In a quick exchange the pieces' own sounds are enough. */
const LONG_WAIT = 5000;
/** An agreed rematch gets its room a moment after the offer has gone. */
const REMATCH_OPENS = 2000;

function useTurnAlert(scene: Scene): void {
  const { room, state, game, names, alone } = scene;
  const called = scene.myTurn && !alone;
  const seated = names.filter((_, at) => state.seats[at] || state.invited);
  const title = names.length > 1 ? `${game.name}: ${listed(seated)}` : game.name;
  const offer = offerToAnswer(scene);
  const call = offer ? offerWords(offer.kind).question : called && t`Your turn`;
  useTitle(call ? `● ${call} · ${game.name}` : title);

  // Also as the page opens: a pairing or a rematch may bring it up in a hidden tab.
  const changed = useRef(performance.now());
  useEffect(() => {
    const waited = performance.now() - changed.current;
    changed.current = performance.now();
    const elsewhere = document.hidden || !document.hasFocus();
    if (called && (elsewhere || waited > LONG_WAIT)) playSound('turn');
    if (!called || !elsewhere) return;
    const body = narrate(game, state.last, names) || t`The game has begun.`;
    void showNotification(room.id, t`Your turn at ${{ game: game.name }}`, body);
  }, [called]);
}

function useOfferAlerts(scene: Scene): void {
  const { room, state, names, seat } = scene;
  const theirs = offerToAnswer(scene);
  useChange(theirs?.kind, () => {
    if (!theirs) return;
    playSound('notice');
    const asked = offerSentence(scene, theirs);
    announce(sentences(asked, theirs.kind === 'pause' && pauseRule()));
  });

  const declined = state.last_declined;
  useChange(declined && `${declined.kind} ${declined.seat}`, () => {
    if (!declined || seat === null || declined.seat === seat) return;
    const name = names[declined.seat] ?? '';
    toast(sentences(offerWords(declined.kind).off, t`${name} declined.`));
  });

  // An offer that is accepted changes one of these. One that vanishes without is off.
  const outcome = () => {
    const { status, paused, rewinds, rematch } = room.state.peek() ?? state;
    return [status, paused, rewinds, rematch].join();
  };
  const whenOffered = useRef(outcome());
  const mine = state.offers?.find(({ seats }) => seats[0] === seat)?.kind;
  useChange(mine, (kind) => {
    const before = whenOffered.current;
    whenOffered.current = outcome();
    if (!kind || mine || declined?.kind === kind) return;
    const tell = () => outcome() === before && toast(offerWords(kind).off);
    setTimeout(tell, kind === 'rematch' ? REMATCH_OPENS : 0);
  });
}

function useReturnAlert({ room }: Scene): void {
  const returns = room.returns.value;
  useEffect(() => {
    // After a reload nobody knows whether it moved, so the words hold either way.
    if (returns)
      showBanner(
        () => t`The computer kept your seat, and played any turns that came. It is yours again.`,
      );
  }, [returns]);
}

function useRaceAlerts({ room, state, names, seat, timeUp }: Scene): void {
  const isRival = (at: number) => !room.mySeats.peek().includes(at);
  const hints = state.seats.map((taken) => taken?.hints ?? 0);
  useChange(
    useMemo(() => hints, [hints.join()]),
    (before) => {
      hints.forEach((count, at) => {
        if (count > (before[at] ?? 0) && isRival(at))
          toast(t`${{ name: names[at] ?? '' }} took a hint.`);
      });
    },
  );
  useChange(
    useMemo(() => timeUp, [timeUp.join()]),
    (before) => {
      if (state.result) return;
      for (const at of timeUp.filter((at) => !before.includes(at))) {
        if (at === seat) playSound('notice');
        else announce(t`${{ name: names[at] ?? '' }}’s time is up.`);
      }
    },
  );
}

function useTakebackAlert({ state, alone }: Scene): void {
  const { ply, rewinds = 0 } = state;
  useChange(
    useMemo(() => ({ ply, rewinds }), [ply, rewinds]),
    (before) => {
      if (rewinds === before.rewinds) return;
      const count = before.ply - ply;
      let told = plural(count, {
        one: 'A move was taken back.',
        other: '# moves were taken back.',
      });
      // More has happened since, as after a lost connection.
      if (count < 1) told = t`There has been a takeback.`;
      if (!alone) toast(told);
      else announce(ply ? told : t`Back at the start.`);
    },
  );
}

export function useAlerts(scene: Scene, position: Position | null): void {
  const { state, game, timeline, names, seat, alone } = scene;
  useTurnAlert(scene);
  useOfferAlerts(scene);
  useTakebackAlert(scene);
  useReturnAlert(scene);
  useRaceAlerts(scene);

  useChange(position?.ply, (before) => {
    const told = narrate(game, position?.last, names);
    if (timeline.cursor.peek() !== null)
      announce(sentences(t`Move ${{ ply: position?.ply ?? 0 }}.`, told));
    // In a race, the others' every move would drown one's own.
    else if (
      state.ply > (before ?? 0) &&
      !(scene.myTurn && state.to_move.length > 1 && state.last?.seat !== seat)
    )
      announce(told);
  });
  useChange(state.paused ? 'paused' : state.to_move.join(), () => {
    if (state.paused) announce(t`The game is paused.`);
    else if (state.to_move.length && names.length > 1)
      announce(
        t({
          message: `${{ headline: turnHeadline(scene) }}.`,
          comment: 'Ends a headline that is read aloud.',
        }),
      );
  });
  useChange(state.status, (before) => {
    if (before === 'waiting' && !state.result) playSound('notice');
    if (!state.result) return;
    const won =
      seat !== null &&
      state.result.winners.length > 0 &&
      (alone || state.result.winners.includes(seat));
    playSound(won ? 'win' : 'end', { delay: 0.5 });
    announce(resultWords(scene, state.result).join(' – '));
  });

  useChange(state.rematch, () => state.rematch && navigate(`r/${state.rematch}`));
}

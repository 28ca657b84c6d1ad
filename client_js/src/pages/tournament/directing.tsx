// What the director can do, and an organiser too.
import { plural, t } from '@lingui/core/macro';
import { isOrganiser } from '../../app/site';
import { connection } from '../../net/session';
import { Button } from '../../ui/button';
import { confirm } from '../../ui/dialog';
import { useInputGuard } from '../../ui/input-guard';
import type { Person } from '../../wire/protocol';
import { EntrantName } from './entrant';
import { useStruckOff } from './fetching';
import type { Tournament } from './follow';
import { act } from './requests';
import { nameOf } from './words';

export function directs({ director }: Tournament): boolean {
  return isOrganiser.value || director.player === connection.player.value;
}

export async function remove(tournament: Tournament, who: Person): Promise<void> {
  const question = {
    title: t`Remove ${{ name: nameOf(who) }} from the tournament?`,
    text: t`They get no more games, and can’t return unless you readmit them.`,
    action: t`Remove`,
  };
  if (await confirm(question)) act(tournament, { type: 'remove_entrant', player: who.player });
}

export function readmit(tournament: Tournament, who: Person): void {
  act(tournament, { type: 'remove_entrant', player: who.player, lift: true });
}

async function start(tournament: Tournament): Promise<void> {
  const { system, status, entrants, rounds, round } = tournament;
  const most = entrants % 2 ? entrants : entrants - 1;
  const isTooLong = system === 'swiss' && status === 'waiting' && (rounds ?? 0) > most;
  const question = {
    title: t`Too many rounds`,
    text: plural(most, {
      one: 'These players can play only # round without meeting twice.',
      other: 'These players can play only # rounds without meeting twice.',
    }),
    action: t`Shorten it and start`,
  };
  if (isTooLong && !(await confirm(question))) return;
  act(tournament, { type: 'start_tournament', round: round + 1, rounds: isTooLong ? most : null });
}

async function cancel(tournament: Tournament): Promise<void> {
  // Not "cancel", which is the dialog's word for no.
  const question = {
    title: t`Call off the tournament?`,
    text: t`It ends for everyone, without a winner. This can’t be taken back.`,
    action: t`Call it off`,
  };
  if (await confirm(question)) act(tournament, { type: 'cancel_tournament' });
}

/** For a rude name. */
export function Unlisting({ tournament }: { tournament: Tournament }) {
  const { status, listed, ending } = tournament;
  if (!isOrganiser.value || status !== 'over' || !listed || ending === 'cancelled') return null;
  const unlist = async () => {
    const question = {
      title: t`Take it off the list?`,
      text: t`Its link still shows its results and games. This can’t be taken back.`,
      action: t`Take it off the list`,
    };
    if (await confirm(question)) act(tournament, { type: 'cancel_tournament', unlist: true });
  };
  return (
    <Button kind="quiet" icon="close" onClick={unlist}>
      {t`Take it off the list`}
    </Button>
  );
}

export function Directing({ tournament }: { tournament: Tournament }) {
  const { status, system, waiting_for, held, round, rounds, pause, entrants } = tournament;
  const isWaiting = status === 'waiting';
  const canStart = isWaiting || waiting_for === 'director' || waiting_for === 'pause';
  const isShort = isWaiting && entrants < 2 && system !== 'arena';
  const canHold = !isWaiting && pause !== null && round > 0 && round < (rounds ?? 0);
  const guard = useInputGuard(`${canStart} ${canHold} ${held}`);
  const removed = useStruckOff(tournament);
  return (
    <section class="tournament-card card stack" aria-labelledby="directing">
      <h2 id="directing">{t`Directing`}</h2>
      <div class="directing-actions" {...guard}>
        {canStart && (
          <Button kind="primary" icon="play" disabled={isShort} onClick={() => start(tournament)}>
            {isWaiting ? t`Start the tournament` : t`Start round ${{ round: round + 1 }}`}
          </Button>
        )}
        {canHold && (
          <Button icon="pause" onClick={() => act(tournament, { type: 'hold_round', lift: held })}>
            {held ? t`Lift the hold` : t`Hold the next round`}
          </Button>
        )}
        <Button kind="danger" icon="close" onClick={() => cancel(tournament)}>
          {t`Cancel the tournament`}
        </Button>
      </div>
      <p class="soft small">
        {isShort
          ? t`It needs at least two players.`
          : t`Choose a name in the standings to remove that player, or to overrule a result of theirs.`}
      </p>
      {removed.map((who) => (
        <div key={who.player} class="struck-off">
          <EntrantName who={who} />
          <Button small onClick={() => readmit(tournament, who)}>
            {t`Readmit`}
          </Button>
        </div>
      ))}
    </section>
  );
}

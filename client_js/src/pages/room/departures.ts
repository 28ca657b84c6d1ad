// Why a game was cut short, or goes on without the viewer.
import { t } from '@lingui/core/macro';
import type { SeatFrame, StateFrame } from '../../wire/protocol';
import { listed } from '../words';

type Departure = NonNullable<SeatFrame['departure']>;
type Ending = Pick<StateFrame, 'seats' | 'result' | 'racing' | 'tournament'>;
type How = Departure | 'called off' | 'by scores';

function toldToThem(how: How): string {
  return {
    abort: t`You called the game off.`,
    no_first_move: t`You made no first move in time.`,
    absence: t`You were away too long, so the win was claimed.`,
    no_answer: t`You gave no answer for 7 days of the pause.`,
    timeout: t`You ran out of time.`,
    resignation: t`You resigned.`,
    'called off': t`You were away, so it was called off.`,
    'by scores': t`You were away, so the scores decided.`,
  }[how];
}

function toldToOthers(how: How, departed: string[]): string {
  const [name, names] = [departed[0] ?? '', listed(departed)];
  if (departed.length > 1) {
    // These are the only ways in which several depart at once.
    if (how === 'no_first_move') return t`${names} made no first move in time.`;
    if (how === 'called off') return t`${names} were away, so it was called off.`;
    return how === 'by scores'
      ? t`${names} left, so the scores decided.`
      : t`${names} left the game.`;
  }
  return {
    abort: t`${name} called the game off.`,
    no_first_move: t`${name} made no first move in time.`,
    absence: t`${name} left the game.`,
    no_answer: t`${name} gave no answer for 7 days.`,
    timeout: t`${name} ran out of time.`,
    resignation: t`${name} resigned.`,
    'called off': t`${name} was away, so it was called off.`,
    'by scores': t`${name} left, so the scores decided.`,
  }[how];
}

/** Undefined where no seat ended the game, or an earlier release kept no note of it. */
export function whoEndedIt(state: Ending, names: string[], me: number | null): string | undefined {
  const { seats, result, racing } = state;
  const stayed = seats.flatMap((taken, at) => (taken && !taken.out ? { ...taken, at } : []));
  const departed = stayed.filter(({ departure }) => departure);
  const how = departed[0]?.departure;
  if (!how || !result || seats.length === 1) return undefined;
  const isClaim = how === 'absence' || how === 'no_answer';
  const othersWon = stayed.every(({ at, departure }) => result.winners.includes(at) === !departure);
  let told: How = how;
  // In a tournament such a claim wins by forfeit.
  if (isClaim && result.reason === 'aborted') told = state.tournament ? how : 'called off';
  else if (isClaim && racing && !othersWon) told = 'by scores';
  if (departed.some(({ at }) => at === me)) return toldToThem(told);
  return toldToOthers(
    told,
    departed.map(({ at }) => names[at] ?? ''),
  );
}

/** For the viewer's own seat, if the rest played on without it. */
export function whyOut(seat: SeatFrame | null | undefined): string | undefined {
  if (!seat?.out || !seat.departure) return undefined;
  if (seat.departure === 'absence') return t`You were away too long, and were put out.`;
  return toldToThem(seat.departure);
}

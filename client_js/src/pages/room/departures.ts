// Why a game was cut short, or goes on without the viewer.
import type { SeatFrame, StateFrame } from '../../wire/protocol';
import { listed } from '../words';

type Departure = NonNullable<SeatFrame['departure']>;
type Ending = Pick<StateFrame, 'seats' | 'result' | 'racing'>;
/** For the one who departed, and of them for everyone else. */
type Words = [own: string, others: (who: string) => string];

const ENDED: Record<Departure, Words> = {
  abort: ['You called the game off.', (who) => `${who} called the game off.`],
  no_first_move: ['You made no first move in time.', (who) => `${who} made no first move in time.`],
  absence: ['You were away too long, so the win was claimed.', (who) => `${who} left the game.`],
  no_answer: [
    'You gave no answer for 7 days of the pause.',
    (who) => `${who} gave no answer for 7 days.`,
  ],
  timeout: ['You ran out of time.', (who) => `${who} ran out of time.`],
  resignation: ['You resigned.', (who) => `${who} resigned.`],
};
const CALLED_OFF: Words = [
  'You were away, so it was called off.',
  (who) => `${who} left, so it was called off.`,
];
const BY_SCORES: Words = [
  'You were away, so the scores decided.',
  (who) => `${who} left, so the scores decided.`,
];

/** Undefined where no seat ended the game, or an earlier release kept no note of it. */
export function whoEndedIt(state: Ending, names: string[], me: number | null): string | undefined {
  const { seats, result, racing } = state;
  const stayed = seats.flatMap((taken, at) => (taken && !taken.out ? { ...taken, at } : []));
  const departed = stayed.filter(({ departure }) => departure);
  const how = departed[0]?.departure;
  if (!how || !result || seats.length === 1) return undefined;
  const isClaim = how === 'absence' || how === 'no_answer';
  const othersWon = stayed.every(({ at, departure }) => result.winners.includes(at) === !departure);
  let words = ENDED[how];
  if (isClaim && result.reason === 'aborted') words = CALLED_OFF;
  else if (isClaim && racing && !othersWon) words = BY_SCORES;
  const [own, others] = words;
  if (departed.some(({ at }) => at === me)) return own;
  return others(listed(departed.map(({ at }) => names[at] ?? '')));
}

/** For the viewer's own seat, if the rest played on without it. */
export function whyOut(seat: SeatFrame | null | undefined): string | undefined {
  if (!seat?.out || !seat.departure) return undefined;
  if (seat.departure === 'absence') return 'You were away too long, and were put out.';
  return ENDED[seat.departure][0];
}

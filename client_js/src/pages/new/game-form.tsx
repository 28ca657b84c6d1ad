import { t } from '@lingui/core/macro';
import type { ComponentType } from 'preact';
import { NameField } from '../../app/name-field';
import { useKept } from '../../app/visits';
import type { GameInfo, Options } from '../../games/catalog';
import type { SetupProps } from '../../games/module';
import { SchemaOptions } from '../../games/plain/options';
import { initialOptions, isPosition, optionFields } from '../../games/plain/schema';
import { member } from '../../net/membership';
import { MAX_NAME, printable } from '../../net/session';
import { type Choice, Segmented, Switch, TextField } from '../../ui/fields';
import { Icon, type IconName } from '../../ui/icon';
import { MemberMark, Username } from '../../ui/member-mark';
import type { Record, TimeControl } from '../../wire/protocol';
import { ClockField } from './clock-field';
import { botLevel, LevelField } from './level-field';
import { startGame } from './start';
import { StartForm } from './start-form';

type Opponent = 'alone' | 'friend' | 'computer' | 'screen';

const allOpponents = (): [Opponent, IconName, label: string, hint?: string][] => [
  ['alone', 'person', t`Alone`],
  ['friend', 'link', t`Friends`, t`You get a link to send.`],
  ['computer', 'bot', t`Computer`],
  ['screen', 'screen', t`This screen`, t`Take turns on this device.`],
];
const starters = (first: number): Choice<number | 'random'>[] => [
  { value: first, label: t({ message: 'I do', context: 'who starts' }) },
  { value: 1 - first, label: t({ message: 'Opponent', context: 'who starts' }) },
  { value: 'random', label: t({ message: 'Random', context: 'who starts' }) },
];

interface GameFormProps {
  game: GameInfo;
  Setup?: ComponentType<SetupProps<Options>>;
  /** A position to play on from, in place of options. `sides` names its seats. */
  from?: { record: Record; sides: string[]; toMove: number };
}

export default function GameForm({ game, Setup, from }: GameFormProps) {
  const [fewest, most] = from ? [from.sides.length, from.sides.length] : game.seats;
  // A username. A challenge is a private game for two.
  const challenged = (!from && new URLSearchParams(location.search).get('opponent')) || null;
  const opponents = allOpponents().filter(([kind]) => {
    if (challenged) return kind === 'friend';
    return kind === 'alone' ? fewest === 1 : most > 1;
  });
  const tables = Array.from({ length: most + 1 }, (_, n) => n).slice(Math.max(2, fewest));

  // The form in a dialog starts afresh for each position.
  const form = from ? `from move ${from.record.moves.length}` : 'new game';
  const [opponent, setOpponent] = useKept<Opponent>(
    `${form}: opponent`,
    (opponents.find(([kind]) => location.hash === `#${kind}`) ?? opponents[0])?.[0] ?? 'alone',
  );
  const [options, setOptions] = useKept(
    `${form}: options`,
    initialOptions(game.options, new URLSearchParams(location.search)),
  );
  const start = optionFields(game.options).find(([, field]) => isPosition(field));
  const position = start && (options[start[0]] as { turn?: number } | undefined);
  const first = from?.toMove ?? (position?.turn === 1 ? 1 : 0);
  const [sharers, setSharers] = useKept<{ [seat: number]: string }>(`${form}: sharers`, {});
  const [table, setTable] = useKept(`${form}: table`, Math.max(2, fewest));
  const [seat, setSeat] = useKept<number | 'random' | null>(`${form}: seat`, null);
  const [clock, setClock] = useKept<TimeControl | null>(`${form}: clock`, null);
  const [listed, setListed] = useKept(`${form}: listed`, false);
  const [wantsRated, setRated] = useKept(
    `${form}: rated`,
    new URLSearchParams(location.search).has('rated'),
  );

  const seats = opponent === 'alone' ? 1 : table;
  const apart = opponent === 'friend' || opponent === 'computer';
  const canRate = opponent === 'friend' && !from && !position && !!member.value;
  const rated = canRate && wantsRated;
  // The first move is worth much in some games, so a rated one draws it unless told otherwise.
  const ownSeat = seat ?? (rated ? 'random' : first);
  const sharing = Array.from(
    { length: opponent === 'screen' ? seats : 0 },
    (_, at) => sharers[at] ?? '',
  );
  const setupProps = { options, seats, onChange: setOptions };

  async function submit() {
    await startGame(
      {
        game: game.id,
        ...(from ? { record: from.record } : { options: rated ? {} : options, seats }),
        seat: apart ? ownSeat : null,
        local: opponent === 'screen',
        // In English, which `shownName` puts into each viewer's language.
        names: sharing.map((typed, at) => printable(typed) || `Player ${at + 1}`),
        clock: seats > 1 && clock ? { ...clock } : null,
        listed: opponent === 'friend' && listed,
        opponent: challenged,
        rated,
      },
      opponent === 'computer' ? Array(seats - 1).fill(botLevel.value) : [],
    );
  }

  return (
    <StartForm
      action={
        challenged ? t`Send challenge` : opponent === 'friend' ? t`Create room` : t`Start game`
      }
      onSubmit={submit}
    >
      {opponents.length > 1 && (
        <div class="opponents">
          <Segmented
            label={t`Play with`}
            value={opponent}
            hint={opponents.find(([kind]) => kind === opponent)?.[3]}
            onChange={setOpponent}
            choices={opponents.map(([value, icon, label]) => ({
              value,
              label: [<Icon key={icon} name={icon} />, label],
            }))}
          />
        </div>
      )}
      {challenged && (
        <div class="field">
          <span class="field-label">{t`Opponent`}</span>
          <strong class="one-line">
            <MemberMark member={challenged} />
            <Username member={challenged} />
          </strong>
        </div>
      )}
      {opponent === 'computer' && <LevelField game={game} />}
      {apart && <NameField />}
      {seats > 1 && tables.length > 1 && !challenged && (
        <Segmented
          label={t`Players`}
          value={table}
          onChange={setTable}
          choices={tables.map((value) => ({ value, label: value }))}
        />
      )}
      {sharing.length > 0 && (
        <div class="sharers">
          {sharing.map((typed, at) => (
            <TextField
              key={at}
              label={t`Player ${{ number: at + 1 }}`}
              placeholder={t`Name`}
              maxLength={MAX_NAME}
              value={typed}
              onChange={(name) => setSharers({ ...sharers, [at]: name })}
            />
          ))}
        </div>
      )}
      {!from && position && <p class="soft">{t`The game starts from a set position.`}</p>}
      {canRate && (
        <Switch
          label={t`Rated`}
          hint={t`For members only, with the standard options, and no takebacks or hints.`}
          value={rated}
          onChange={setRated}
        />
      )}
      {!from &&
        !rated &&
        (Setup ? (
          <Setup {...setupProps} />
        ) : (
          <SchemaOptions schema={game.options} {...setupProps} />
        ))}
      {apart && (from || most === 2) && (
        <Segmented
          label={from ? t`Your side` : t`Who starts`}
          value={ownSeat}
          onChange={setSeat}
          choices={from ? from.sides.map((label, value) => ({ value, label })) : starters(first)}
        />
      )}
      {seats > 1 && <ClockField value={clock} onChange={setClock} />}
      {opponent === 'friend' && !challenged && (
        <Switch
          label={t`List in the lobby`}
          hint={t`Anyone may then take a seat or watch.`}
          value={listed}
          onChange={setListed}
        />
      )}
    </StartForm>
  );
}

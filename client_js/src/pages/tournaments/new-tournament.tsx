import { t } from '@lingui/core/macro';
import { NameField } from '../../app/name-field';
import { redirect, useTitle } from '../../app/router';
import { useKept } from '../../app/visits';
import { type GameInfo, listGames, type Options, suitsTwo } from '../../games/catalog';
import { SchemaOptions } from '../../games/plain/options';
import { initialOptions, isPosition, optionFields } from '../../games/plain/schema';
import { member } from '../../net/membership';
import { connection } from '../../net/session';
import { Segmented, Switch, TextField } from '../../ui/fields';
import { Loading, useLoaded } from '../../ui/lazy';
import { ClockField, DEFAULT_CLOCK } from '../new/clock-field';
import { loadSetup } from '../new/setups';
import { StartForm } from '../new/start-form';
import { type Plan, ScheduleFields, SystemFields, scheduleOf } from './plan-fields';

const MAX_NAME = 60;
const FIRST_PLAN: Plan = {
  system: 'swiss',
  clock: DEFAULT_CLOCK,
  rounds: 5,
  twice: false,
  minutes: 30,
  days: 7,
  starts: null,
  pause: 20,
};

interface OptionsProps {
  game: GameInfo;
  options: Options;
  onChange(options: Options): void;
}

function GameOptions({ game, ...props }: OptionsProps) {
  const { value, error } = useLoaded(async () => ({ Setup: await loadSetup(game.id) }));
  if (!value) return <Loading error={error} />;
  const { Setup } = value;
  return Setup ? (
    <Setup {...props} seats={2} inTournament />
  ) : (
    <SchemaOptions {...props} schema={game.options} seats={2} />
  );
}

function Form({ games, game: first }: { games: GameInfo[]; game: GameInfo }) {
  const [name, setName] = useKept('name', '');
  const [game, setGame] = useKept('game', first);
  // Null for the standard ones.
  const [options, setOptions] = useKept<Options | null>('options', null);
  const [plan, setPlan] = useKept('plan', FIRST_PLAN);
  const [wantsRated, setRated] = useKept('rated', false);
  const [listed, setListed] = useKept('listed', false);
  const rated = wantsRated && !!member.value;
  const hasOptions = !rated && optionFields(game.options).some(([, field]) => !isPosition(field));
  const change = (changes: Partial<Plan>) => setPlan({ ...plan, ...changes });

  async function submit() {
    const { tournament } = await connection.request({
      type: 'create_tournament',
      ...{ name, rated, listed },
      ...scheduleOf(plan),
      game: game.id,
      options: rated ? null : options,
    });
    redirect(`t/${tournament}`);
  }

  return (
    <StartForm action={t`Create tournament`} onSubmit={submit}>
      <TextField
        label={t`Tournament’s name`}
        maxLength={MAX_NAME}
        value={name}
        onChange={setName}
      />
      <NameField hint={t`You direct it, and play only if you enter.`} />
      <Segmented
        label={t({ message: 'Game', context: 'which one to play' })}
        value={game}
        choices={games.map((value) => ({ value, label: value.name }))}
        onChange={(game) => {
          setGame(game);
          setOptions(null);
        }}
      />
      <SystemFields plan={plan} onChange={change} />
      <ClockField
        required
        value={plan.clock}
        onChange={(clock) => change({ clock: clock ?? plan.clock })}
      />
      <ScheduleFields plan={plan} onChange={change} />
      {member.value && (
        <Switch
          label={t({ message: 'Rated', context: 'tournament' })}
          hint={t`For members only, with the standard options.`}
          value={rated}
          onChange={setRated}
        />
      )}
      <Switch
        label={t`List in the lobby`}
        hint={t`Otherwise only those with the link find it.`}
        value={listed}
        onChange={setListed}
      />
      {hasOptions && (
        <Switch
          label={t`Custom options`}
          value={!!options}
          onChange={(on) =>
            setOptions(on ? initialOptions(game.options, new URLSearchParams()) : null)
          }
        />
      )}
      {hasOptions && options && <GameOptions {...{ game, options }} onChange={setOptions} />}
    </StartForm>
  );
}

export default function NewTournament() {
  useTitle(t`New tournament`);
  const { value, error } = useLoaded(listGames);
  const games = value?.filter(suitsTwo);
  if (!games?.[0]) return <Loading error={error} />;
  return (
    <div class="page narrow stack">
      <h1>{t`New tournament`}</h1>
      <div class="new-game-form card">
        <Form games={games} game={games[0]} />
      </div>
    </div>
  );
}

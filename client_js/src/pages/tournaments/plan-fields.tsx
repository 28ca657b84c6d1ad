// The part of the form that says who meets whom, and when.
import { t } from '@lingui/core/macro';
import { formatNumber } from '../../i18n/formats';
import { NumberField, Segmented, Switch } from '../../ui/fields';
import type { TimeControl } from '../../wire/protocol';
import { explainSystem, type System, systemName } from '../tournament/words';

const SYSTEMS: System[] = ['swiss', 'round_robin', 'knockout', 'arena'];
const PAUSES = [20, 60, 300];
const QUARTER_HOUR = 900_000;

export interface Plan {
  system: System;
  clock: TimeControl;
  rounds: number;
  twice: boolean;
  /** An arena's length: in minutes with a live clock, and in days with a slow one. */
  minutes: number;
  days: number;
  /** Local time, as its field holds it. Null for the director's word, and so is `pause`. */
  starts: string | null;
  pause: number | null;
}

interface Props {
  plan: Plan;
  onChange(changes: Partial<Plan>): void;
}

/** The fields of `create_tournament`. */
export function scheduleOf({ system, clock, rounds, twice, minutes, days, starts, pause }: Plan) {
  return {
    ...{ system, clock, twice, pause },
    rounds: system === 'swiss' ? rounds : null,
    minutes: system !== 'arena' ? null : clock.days ? days * 1440 : minutes,
    starts: starts ? new Date(starts).getTime() : null,
  };
}

function soon(): string {
  const moment = new Date((Math.ceil(Date.now() / QUARTER_HOUR) + 1) * QUARTER_HOUR);
  const local = new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 16);
}

function pauseName(seconds: number): string {
  const [unit, count] = seconds < 60 ? ['second', seconds] : ['minute', seconds / 60];
  return formatNumber(count, { style: 'unit', unit, unitDisplay: 'short' });
}

export function SystemFields({ plan, onChange }: Props) {
  const { system, clock } = plan;
  return (
    <>
      <Segmented
        label={t({ message: 'System', context: 'tournament' })}
        hint={explainSystem(system)}
        value={system}
        choices={SYSTEMS.map((value) => ({ value, label: systemName(value) }))}
        onChange={(system) => onChange({ system })}
      />
      {system === 'swiss' && (
        <NumberField
          label={t`Rounds`}
          min={1}
          max={30}
          value={plan.rounds}
          onChange={(rounds) => onChange({ rounds })}
        />
      )}
      {system === 'round_robin' && (
        <Switch
          label={t`Twice round`}
          hint={t`Everyone meets again, with seats swapped.`}
          value={plan.twice}
          onChange={(twice) => onChange({ twice })}
        />
      )}
      {system === 'arena' && (
        <NumberField
          key={!clock.days}
          label={clock.days ? t`Length in days` : t`Length in minutes`}
          min={1}
          max={clock.days ? 30 : 720}
          value={clock.days ? plan.days : plan.minutes}
          onChange={(length) => onChange(clock.days ? { days: length } : { minutes: length })}
        />
      )}
    </>
  );
}

export function ScheduleFields({ plan: { system, starts, pause }, onChange }: Props) {
  return (
    <>
      <Segmented
        label={t({ message: 'Start', context: 'of a tournament' })}
        value={starts !== null}
        choices={[
          { value: false, label: t`When I say` },
          { value: true, label: t`At a set time` },
        ]}
        onChange={(isSet) => onChange({ starts: isSet ? soon() : null })}
      />
      {starts !== null && (
        <label class="field">
          <span class="field-label">{t`Date and time`}</span>
          <input
            class="input"
            type="datetime-local"
            required
            value={starts}
            onInput={(event) => onChange({ starts: event.currentTarget.value })}
          />
        </label>
      )}
      {system !== 'arena' && (
        <Segmented
          label={t`Break between rounds`}
          value={pause}
          choices={[
            ...PAUSES.map((value) => ({
              value,
              label: <span translate={false}>{pauseName(value)}</span>,
            })),
            { value: null, label: t`Until I say` },
          ]}
          onChange={(pause) => onChange({ pause })}
        />
      )}
    </>
  );
}

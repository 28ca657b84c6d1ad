import { t } from '@lingui/core/macro';
import { useState } from 'preact/hooks';
import { formatDuration } from '../../i18n/formats';
import { NumberField, Segmented } from '../../ui/fields';
import type { TimeControl } from '../../wire/protocol';
import { clockName } from '../words';

const MAX_MINUTES = 180;
export const DEFAULT_CLOCK: TimeControl = { initial: 300, increment: 3 };
const DEFAULTS = { none: null, live: DEFAULT_CLOCK, days: { days: 3 } };

export const PRESETS: TimeControl[] = [
  { initial: 60, increment: 0 },
  { initial: 180, increment: 2 },
  DEFAULTS.live,
  { initial: 600, increment: 5 },
  { initial: 1800, increment: 20 },
];

interface Props {
  value: TimeControl | null;
  onChange(clock: TimeControl | null): void;
}

function explainClock(minute: number, second: number, increment: number): string {
  if (!minute && !second) return t`No time at all.`;
  const time = formatDuration({ ...(minute && { minute }), ...(second && { second }) });
  const more = formatDuration({ second: increment });
  return increment ? t`${time} each, and ${more} more with every turn.` : t`${time} each.`;
}

function LiveClock({ value, onChange }: Props) {
  const [custom, setCustom] = useState(!PRESETS.some((preset) => preset === value));
  const [initial, increment] = [value?.initial ?? 0, value?.increment ?? 0];
  const [minutes, seconds] = [Math.floor(initial / 60), initial % 60];
  const setInitial = (total: number) =>
    onChange({ initial: Math.min(MAX_MINUTES * 60, total), increment });

  return (
    <>
      <Segmented
        label={t`Minutes + increment`}
        value={custom ? null : value}
        hint={explainClock(minutes, seconds, increment)}
        choices={[
          ...PRESETS.map((clock) => ({ value: clock, label: clockName(clock) })),
          { value: null, label: t({ message: 'Custom', context: 'clock' }) },
        ]}
        onChange={(preset) => {
          setCustom(!preset);
          if (preset) onChange(preset);
        }}
      />
      {custom && (
        <div class="clock-parts">
          <NumberField
            label={t`Minutes`}
            min={0}
            max={MAX_MINUTES}
            value={minutes}
            onChange={(minutes) => setInitial(minutes * 60 + seconds)}
          />
          <NumberField
            label={t`Seconds`}
            min={minutes ? 0 : 1}
            max={59}
            value={seconds}
            onChange={(seconds) => setInitial(minutes * 60 + seconds)}
          />
          <NumberField
            label={t`Increment in seconds`}
            min={0}
            max={3600}
            value={increment}
            onChange={(increment) => onChange({ initial, increment })}
          />
        </div>
      )}
    </>
  );
}

export function ClockField({ value, required, onChange }: Props & { required?: boolean }) {
  const kind = value?.days ? 'days' : value ? 'live' : 'none';
  return (
    <>
      <Segmented<keyof typeof DEFAULTS>
        label={t`Clock`}
        value={kind}
        choices={[
          ...(required ? [] : [{ value: 'none' as const, label: t`No clock` }]),
          { value: 'live', label: t`Real time` },
          { value: 'days', label: t`Days` },
        ]}
        onChange={(kind) => onChange(DEFAULTS[kind])}
      />
      {kind === 'live' && <LiveClock value={value} onChange={onChange} />}
      {value?.days && (
        <NumberField
          label={t`Days for each move`}
          min={1}
          max={30}
          value={value.days}
          onChange={(days) => onChange({ days })}
        />
      )}
    </>
  );
}

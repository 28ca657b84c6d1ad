import { t } from '@lingui/core/macro';
import { useState } from 'preact/hooks';
import { NumberField, Segmented } from '../../ui/fields';
import type { Options } from '../../wire/kalah';
import type { SetupProps } from '../module';
import { stones as stonesInWords } from './words';

const PRESETS = [4, 6];

export default function Setup({ options, onChange }: SetupProps<Options>) {
  const { pits = 6, stones = 4, capture = 'always', tie = 'draw', position } = options;
  const usual = pits === 6 && PRESETS.includes(stones) && capture === 'always' && tie === 'draw';
  const [asked, setAsked] = useState(false);
  const custom = asked || !usual || !!position;
  const captureHints = {
    always: t`A last stone that lands in an empty pit of yours is taken, with all that faces it.`,
    nonempty: t`A last stone in an empty pit of yours captures only if there are stones facing it.`,
    never: t`Nothing is ever captured, which suits young children.`,
  };
  const presetHint =
    stones > 4 ? t`Six pits a side, for a longer game.` : t`Six pits a side, for a quick game.`;
  const change = (changed: Options) => {
    setAsked(true);
    onChange({ ...options, ...changed });
  };
  return (
    <>
      {!position && (
        <Segmented<number | 'custom'>
          label={t`Board`}
          value={custom ? 'custom' : stones}
          choices={[
            ...PRESETS.map((value) => ({ value, label: stonesInWords(value) })),
            { value: 'custom', label: t({ message: 'Custom', context: 'board' }) },
          ]}
          hint={custom ? undefined : presetHint}
          onChange={(choice) => {
            setAsked(choice === 'custom');
            if (choice !== 'custom')
              onChange({ pits: 6, stones: choice, capture: 'always', tie: 'draw' });
          }}
        />
      )}
      {custom && (
        <>
          {!position && (
            <div class="row">
              <NumberField
                label={t`Pits in each row`}
                value={pits}
                min={1}
                max={12}
                onChange={(pits) => change({ pits })}
              />
              <NumberField
                label={t`Stones in each pit`}
                value={stones}
                min={1}
                max={24}
                onChange={(stones) => change({ stones })}
              />
            </div>
          )}
          <Segmented<typeof capture>
            label={t`Captures`}
            value={capture}
            choices={[
              { value: 'always', label: t`Always` },
              { value: 'nonempty', label: t`Facing stones` },
              { value: 'never', label: t`Never` },
            ]}
            hint={captureHints[capture]}
            onChange={(capture) => change({ capture })}
          />
          <Segmented<typeof tie>
            label={t`Equal scores`}
            value={tie}
            choices={[
              { value: 'draw', label: t({ message: 'A draw', context: 'rule for equal scores' }) },
              { value: 'finisher', label: t`Last to sow wins` },
            ]}
            onChange={(tie) => change({ tie })}
          />
        </>
      )}
    </>
  );
}

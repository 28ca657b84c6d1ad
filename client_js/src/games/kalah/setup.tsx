import { useState } from 'preact/hooks';
import { NumberField, Segmented } from '../../ui/fields';
import type { Options } from '../../wire/kalah';
import type { SetupProps } from '../module';

const PRESETS = [4, 6];
const CAPTURES = {
  always: 'A last stone that lands in an empty pit of yours is taken, with all that faces it.',
  nonempty: 'A last stone in an empty pit of yours captures only if there are stones facing it.',
  never: 'Nothing is ever captured, which suits young children.',
};

export default function Setup({ options, onChange }: SetupProps<Options>) {
  const { pits = 6, stones = 4, capture = 'always', tie = 'draw' } = options;
  const usual = pits === 6 && PRESETS.includes(stones) && capture === 'always' && tie === 'draw';
  const [asked, setAsked] = useState(false);
  const custom = asked || !usual;
  const change = (changed: Options) => {
    setAsked(true);
    onChange({ ...options, ...changed });
  };
  return (
    <>
      <Segmented<number | 'custom'>
        label="Board"
        value={custom ? 'custom' : stones}
        choices={[
          ...PRESETS.map((value) => ({ value, label: `${value} stones` })),
          { value: 'custom', label: 'Custom' },
        ]}
        hint={
          custom ? undefined : `Six pits a side, for a ${stones > 4 ? 'longer' : 'quick'} game.`
        }
        onChange={(choice) => {
          setAsked(choice === 'custom');
          if (choice !== 'custom')
            onChange({ pits: 6, stones: choice, capture: 'always', tie: 'draw' });
        }}
      />
      {custom && (
        <>
          <div class="row">
            <NumberField
              label="Pits in each row"
              value={pits}
              min={1}
              max={12}
              onChange={(pits) => change({ pits })}
            />
            <NumberField
              label="Stones in each pit"
              value={stones}
              min={1}
              max={24}
              onChange={(stones) => change({ stones })}
            />
          </div>
          <Segmented<typeof capture>
            label="Captures"
            value={capture}
            choices={[
              { value: 'always', label: 'Always' },
              { value: 'nonempty', label: 'Facing stones' },
              { value: 'never', label: 'Never' },
            ]}
            hint={CAPTURES[capture]}
            onChange={(capture) => change({ capture })}
          />
          <Segmented<typeof tie>
            label="Equal scores"
            value={tie}
            choices={[
              { value: 'draw', label: 'A draw' },
              { value: 'finisher', label: 'Last to sow wins' },
            ]}
            onChange={(tie) => change({ tie })}
          />
        </>
      )}
    </>
  );
}

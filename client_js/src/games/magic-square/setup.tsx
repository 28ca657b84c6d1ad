import { NumberField } from '../../ui/fields';
import type { Options } from '../../wire/magic-square';
import type { SetupProps } from '../module';
import { targetOf } from './pieces';

export default function Setup({ options, onChange }: SetupProps<Options>) {
  const { size = 3, lowest = 1 } = options;
  return (
    <>
      <NumberField
        label="Size"
        min={1}
        max={12}
        value={size}
        onChange={(size) => onChange({ size, lowest })}
      />
      <NumberField
        label="Lowest piece"
        min={-999}
        max={999}
        value={lowest}
        onChange={(lowest) => onChange({ size, lowest })}
      />
      <p class={size === 2 ? 'problem small' : 'soft small'} role="status">
        {size === 2
          ? 'Size 2 has no solution: no such square is magic.'
          : `The pieces run from ${lowest} to ${lowest + size * size - 1}, and every line must make ${targetOf(size, lowest)}.`}
      </p>
    </>
  );
}

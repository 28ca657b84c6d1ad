import { t } from '@lingui/core/macro';
import { NumberField } from '../../ui/fields';
import type { Options } from '../../wire/magic-square';
import type { SetupProps } from '../module';
import { targetOf } from './pieces';
import { numeral } from './words';

export default function Setup({ options, onChange }: SetupProps<Options>) {
  const { size = 3, lowest = 1 } = options;
  const highest = numeral(lowest + size * size - 1);
  const target = numeral(targetOf(size, lowest));
  return (
    <>
      <NumberField
        label={t`Size`}
        min={1}
        max={12}
        value={size}
        onChange={(size) => onChange({ size, lowest })}
      />
      <NumberField
        label={t`Lowest piece`}
        min={-999}
        max={999}
        value={lowest}
        onChange={(lowest) => onChange({ size, lowest })}
      />
      <p class={size === 2 ? 'problem small' : 'soft small'} role="status">
        {size === 2
          ? t`Size 2 has no solution: no such square is magic.`
          : t`The pieces run from ${{ lowest: numeral(lowest) }} to ${highest}, and every line must make ${target}.`}
      </p>
    </>
  );
}

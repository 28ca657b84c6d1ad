import { t } from '@lingui/core/macro';
import { NumberField } from '../../ui/fields';
import type { PitsPosition } from '../../wire/kalah';
import type { ToolsProps } from '../editor';
import { pitsEditor } from './pits-editor';
import Setup from './setup';

function Tools({ options, onChange }: ToolsProps<PitsPosition>) {
  const { position } = options;
  function resize(length: number): void {
    const pits = position.pits.map((row) => Array.from({ length }, (_, pit) => row[pit] ?? 0));
    onChange({ ...options, position: { ...position, pits } });
  }
  return (
    <>
      <NumberField
        label={t`Pits in each row`}
        value={position.pits[0]?.length ?? 0}
        min={1}
        max={12}
        onChange={resize}
      />
      <Setup options={options} seats={2} onChange={(rules) => onChange({ ...rules, position })} />
    </>
  );
}

export default { ...pitsEditor('kalah'), Tools };

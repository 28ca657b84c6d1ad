import { useState } from 'preact/hooks';
import { pluginLabel } from '../../i18n/phrases';
import { NumberField, Segmented, Switch, TextField } from '../../ui/fields';
import type { Options } from '../catalog';
import type { SetupProps } from '../module';
import { humanise, isPosition, optionFields, parseValue, type Schema } from './schema';

interface FieldProps {
  name: string;
  schema: Schema;
  value: unknown;
  onChange(value: unknown): void;
}

function Field({ name, schema, value, onChange }: FieldProps) {
  const [typed, setTyped] = useState(
    typeof value === 'string' ? value : value == null ? '' : JSON.stringify(value),
  );
  const [title, hint] = [schema.title, schema.description].map((text) => text && pluginLabel(text));
  const common = { label: title ?? humanise(name), hint, onChange };
  if (schema.enum) {
    const choices = schema.enum.map((value) => ({ value, label: humanise(String(value)) }));
    return <Segmented {...common} value={value} choices={choices} />;
  }
  if (schema.type === 'boolean') return <Switch {...common} value={value === true} />;
  if (schema.type === 'integer') {
    const { minimum = Number.MIN_SAFE_INTEGER, maximum = Number.MAX_SAFE_INTEGER } = schema;
    return <NumberField {...common} value={Number(value)} min={minimum} max={maximum} />;
  }
  const edit = (text: string) => {
    setTyped(text);
    onChange(schema.type === 'string' ? text : text.trim() ? parseValue(text) : undefined);
  };
  return <TextField {...common} value={typed} onChange={edit} />;
}

/** The options of a game that has no form of its own. */
export function SchemaOptions({
  schema,
  options,
  onChange,
}: SetupProps<Options> & { schema: Schema }) {
  // A position is set up on a board, and comes here in the link.
  const typed = optionFields(schema).filter(([, field]) => !isPosition(field));
  return typed.map(([name, field]) => (
    <Field
      key={name}
      name={name}
      schema={field}
      value={options[name]}
      onChange={(value) => onChange({ ...options, [name]: value })}
    />
  ));
}

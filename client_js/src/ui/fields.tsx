import { t } from '@lingui/core/macro';
import type { ComponentChildren } from 'preact';
import { useId, useState } from 'preact/hooks';
import { unmirrored } from '../i18n/formats';
import { Button } from './button';
import { type FieldProps, Hint } from './text-field';
import './fields.css';

export { TextField } from './text-field';

export interface Choice<Value> {
  value: Value;
  label: ComponentChildren;
}

/** A few choices side by side. */
export function Segmented<Value>(props: FieldProps<Value> & { choices: Choice<Value>[] }) {
  const group = useId();
  return (
    <fieldset class="field">
      <legend class="field-label">{props.label}</legend>
      <div class="segments">
        {props.choices.map(({ value, label }, at) => (
          <label key={at}>
            <input
              type="radio"
              name={group}
              checked={value === props.value}
              onChange={() => props.onChange(value)}
            />
            {label}
          </label>
        ))}
      </div>
      <Hint text={props.hint} />
    </fieldset>
  );
}

/** A whole number. `onChange` only ever gets one in range; a form won't submit with another. */
export function NumberField(props: FieldProps<number> & { min: number; max: number }) {
  const { label, value, min, max, onChange } = props;
  const id = useId();
  // What is being typed may be no number yet, such as a lone minus sign.
  const [draft, setDraft] = useState<string | null>(null);
  const fits = (text: string) => /^-?\d+$/.test(text) && +text >= min && +text <= max;
  const text = draft ?? String(value);
  const step = (by: number) => {
    setDraft(null);
    onChange(Math.min(max, Math.max(min, (Math.round(value) || 0) + by)));
  };
  return (
    <div class="field">
      <label class="field-label" for={id}>
        {label}
      </label>
      <div class="stepper">
        <Button icon="minus" label={t`Less`} aria-describedby={id} onClick={() => step(-1)} />
        <input
          id={id}
          class="input unmirrored"
          type="number"
          required
          min={min}
          max={max}
          value={text}
          aria-invalid={!fits(text)}
          onInput={({ currentTarget }) => {
            setDraft(currentTarget.value);
            if (fits(currentTarget.value)) onChange(+currentTarget.value);
          }}
          onBlur={() => fits(text) && setDraft(null)}
        />
        <Button icon="plus" label={t`More`} aria-describedby={id} onClick={() => step(1)} />
      </div>
      {fits(text) ? (
        <Hint text={props.hint} />
      ) : (
        <span class="problem small">
          {t`Choose a whole number from ${{ min: unmirrored(String(min)) }} to ${max}.`}
        </span>
      )}
    </div>
  );
}

export function Switch({ label, value, hint, onChange }: FieldProps<boolean>) {
  return (
    <label class="switch">
      <span>
        <span class="field-label">{label}</span>
        <Hint text={hint} />
      </span>
      <input
        type="checkbox"
        checked={value}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
    </label>
  );
}

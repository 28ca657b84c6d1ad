import { useEffect, useRef } from 'preact/hooks';

/** Runs on each change of `value`, but not for the one that the page opened with. */
export function useChange<Value>(value: Value, onChange: (before: Value) => void): void {
  const previous = useRef(value);
  useEffect(() => {
    const before = previous.current;
    previous.current = value;
    if (before !== value) onChange(before);
  }, [value]);
}

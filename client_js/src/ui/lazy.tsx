import { t } from '@lingui/core/macro';
import type { ComponentType } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { withWords } from '../i18n/language';
import { Button } from './button';
import { explain } from './notices';

export interface Loaded<Value> {
  value?: Value;
  error?: string;
}

/** The answer of `load`, which runs again whenever `key` changes. */
export function useLoaded<Value>(load: () => Promise<Value>, key: unknown = null): Loaded<Value> {
  const [loaded, setLoaded] = useState<{ key?: unknown; value?: Value; error?: unknown }>({});
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setLoaded({ key, value }),
      (error) => wanted && setLoaded({ key, error }),
    );
    return () => {
      wanted = false;
    };
  }, [key]);
  if (loaded.key !== key) return {};
  return 'error' in loaded ? { error: explain(loaded.error) } : { value: loaded.value };
}

/** Stands in for something that is on its way, or failed to come. */
export function Loading({ error }: { error?: string }) {
  return error ? (
    <div class="loading stack">
      <p class="problem" role="alert">
        {error}
      </p>
      <Button icon="restart" onClick={() => location.reload()}>
        {t`Reload`}
      </Button>
    </div>
  ) : (
    <div class="loading soft" role="status" aria-label={t`Loading`}>
      <span class="spinner" />
    </div>
  );
}

/**
 * A component whose code is fetched when it is first shown: `lazy(() => import('./rules'))`.
 * A `quiet` one takes no room until then.
 */
export function lazy<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
  { quiet = false } = {},
): ComponentType<Props> {
  let Component: ComponentType<Props> | undefined;
  return (props: Props) => {
    const { error } = useLoaded(async () => {
      Component ??= (await withWords(load())).default;
    });
    if (Component) return <Component {...props} />;
    if (quiet && !error) return null;
    return <Loading error={error && t`This part of the page could not be loaded.`} />;
  };
}

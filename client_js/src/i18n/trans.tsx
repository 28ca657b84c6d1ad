// What the `<Trans>` macro becomes. Lingui's own component is for React.
import { type ComponentChildren, cloneElement, type VNode } from 'preact';
import { replacedIn, say } from './language';

interface Props {
  id: string;
  message: string;
  values?: { [name: string]: unknown };
  components?: { [tag: string]: VNode };
}

/** Stands for `<` in a parameter, so that nobody's name is read as a tag. */
const LESS_THAN = '\ufdd1';

export function Trans({ id, message, values = {}, components = {} }: Props) {
  const plain = replacedIn(values, '<', LESS_THAN);
  for (const [name, value] of Object.entries(values)) {
    if (typeof value === 'object' && value) plain[name] = `<=${name}/>`;
  }
  const draw = (text: string): ComponentChildren[] => {
    const found = text.match(/<(\d+)>(.*?)<\/\1>|<(\d+)\/>|<=(\w+)\/>/s);
    if (!found) return text ? [text.replaceAll(LESS_THAN, '<')] : [];
    const [whole, paired, inside, single, parameter = ''] = found;
    const element = components[paired ?? single ?? ''];
    const filled = element && inside ? cloneElement(element, {}, ...draw(inside)) : element;
    const start = found.index ?? 0;
    return [
      ...draw(text.slice(0, start)),
      filled ?? (values[parameter] as ComponentChildren),
      ...draw(text.slice(start + whole.length)),
    ];
  };
  return <>{draw(say({ id, message }, plain))}</>;
}

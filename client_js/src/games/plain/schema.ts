import { pluginLabel } from '../../i18n/phrases';

/** As much of JSON Schema as a game's options use. */
export interface Schema {
  $ref?: string;
  $defs?: { [name: string]: Schema };
  anyOf?: Schema[];
  type?: string;
  title?: string;
  description?: string;
  properties?: { [name: string]: Schema };
  enum?: unknown[];
  default?: unknown;
  minimum?: number;
  maximum?: number;
}

function resolve(schema: Schema, root: Schema): Schema {
  const target = schema.$ref && root.$defs?.[schema.$ref.split('/').pop() ?? ''];
  return target ? { ...target, ...schema } : schema;
}

export function optionFields(root: Schema): [name: string, schema: Schema][] {
  const { properties = {} } = resolve(root, root);
  return Object.entries(properties).map(([name, schema]) => [name, resolve(schema, root)]);
}

/** Whether an option is the `position` of Kalah, Oware or Reversi. */
export function isPosition({ anyOf = [] }: Schema): boolean {
  return anyOf.some(({ $ref = '' }) => /\/(Pits|Board)Position$/.test($ref));
}

/** JSON where the text parses as that, and otherwise the text itself. */
export function parseValue(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** The defaults, overridden by those parameters of a query that name an option. */
export function initialOptions(root: Schema, query: URLSearchParams): { [name: string]: unknown } {
  const entries = optionFields(root).map(([name, schema]) => {
    const text = query.get(name);
    if (text === null) return [name, schema.default];
    return [name, schema.type === 'string' ? text : parseValue(text)];
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** `pits_left` as "Pits left", or as its plug-in translates that. */
export function humanise(name: string): string {
  return pluginLabel(name.replaceAll('_', ' ').replace(/^./, (first) => first.toUpperCase()));
}

// Finds English that no catalogue will see, also on the screens that no browser test walks.
import { type NodePath, parseSync, traverse } from '@babel/core';

const MACROS = ['t', 'msg', 'plural', 'select'];
/** Their contents are translated, or are the same in every language. */
const ELEMENTS = ['Trans', 'code', 'kbd'];
const TEXT_ATTRIBUTES = ['aria-label', 'aria-valuetext', 'title', 'alt', 'placeholder', 'label'];

const WORD = /\p{L}{2}/u;
const SENTENCE = /^[A-Z][a-z’]+ [a-z]{2}/;

function isExcused(path: NodePath): boolean {
  const named = (name: NodePath, names: string[]) => names.includes(name.toString());
  if (path.isTaggedTemplateExpression()) return named(path.get('tag'), MACROS);
  if (path.isCallExpression()) return named(path.get('callee'), MACROS);
  // A plain error is a programmer's to read. A player's is a `Problem`.
  if (path.isNewExpression()) return named(path.get('callee'), ['Error']);
  if (!path.isJSXElement()) return false;
  const tag = path.get('openingElement');
  const isKept = tag.get('attributes').some((given) => named(given, ['translate={false}']));
  return isKept || named(tag.get('name'), ELEMENTS);
}

function isTextAttribute({ parentPath }: NodePath): boolean {
  return !!parentPath?.isJSXAttribute() && TEXT_ATTRIBUTES.includes(`${parentPath.get('name')}`);
}

/** Each as `line: text`. */
export function bareText(source: string, filename: string): string[] {
  const found: string[] = [];
  const check = (path: NodePath, text: string, pattern: RegExp) => {
    if (pattern.test(text.replaceAll('Parlour', '')) && !path.findParent(isExcused))
      found.push(`${path.node.loc?.start.line}: ${text.trim()}`);
  };
  const file = parseSync(source, {
    filename,
    babelrc: false,
    configFile: false,
    browserslistConfigFile: false,
    parserOpts: { plugins: filename.endsWith('x') ? ['typescript', 'jsx'] : ['typescript'] },
  });
  if (!file) throw new Error(`${filename} could not be read.`);
  traverse(file, {
    JSXText: (path) => check(path, path.node.value, WORD),
    StringLiteral: (path) => check(path, path.node.value, isTextAttribute(path) ? WORD : SENTENCE),
    TemplateElement: (path) => check(path, path.node.value.raw, SENTENCE),
  });
  return found;
}

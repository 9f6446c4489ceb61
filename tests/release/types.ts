import { join } from 'node:path';
import { API, type Checker, SignatureKind, SymbolFlags, type Type } from 'typescript/sync';

/** What each field may hold, such as `JudgeResult.cases[].peakKiB: "null | number"`. */
export type Fields = Record<string, string>;

const ENTRY_POINTS = { 'local-judge': 'src/index.ts', 'local-judge/format': 'src/format/index.ts' };

/** Every export of a checkout's entry points, with the fields of its type at any depth. */
export function exportedFields(root: string) {
  const api = new API({ cwd: root });
  try {
    const project = api.createSnapshot({ openProjects: [join(root, 'tsconfig.json')] }).getProjects()[0];
    const { checker, program } = project;
    return Object.fromEntries(
      Object.entries(ENTRY_POINTS).map(([entry, file]) => {
        const exports = checker.getExportsOfModule(
          checker.getSymbolAtLocation(program.getSourceFile(join(root, file))),
        );
        const symbols = exports.map((each) => [each.name, checker.getAliasedSymbol(each)] as const);
        const types = symbols.map(([name, symbol]) => {
          const isType = symbol.flags & SymbolFlags.Type;
          return [name, isType ? checker.getDeclaredTypeOfSymbol(symbol) : checker.getTypeOfSymbol(symbol)] as const;
        });
        const fields: Fields = {};
        for (const [name, type] of types) describe(checker, [type], name, fields, []);
        return [entry, fields];
      }),
    );
  } finally {
    api.close();
  }
}

function describe(checker: Checker, types: Type[], path: string, fields: Fields, above: Type[]) {
  const members = types.flatMap((type) => (type.isUnionType() ? [...type.getTypes()] : [type]));
  const kinds = members.map((type) => kindOf(checker, type));
  fields[path] = [...new Set(kinds)].sort().join(' | ');
  const inner = new Map<string, Type[]>();
  const add = (name: string, type: Type) => inner.set(name, [...(inner.get(name) ?? []), type]);
  for (const [index, type] of members.entries()) {
    if (above.includes(type)) continue;
    if (kinds[index] === 'array') for (const item of checker.getTypeArguments(type)) add('[]', item);
    if (kinds[index] !== 'object') continue;
    for (const field of checker.getPropertiesOfType(type))
      if (field.declarations.some(({ path }) => !path.includes('node_modules') && path.includes('/src/')))
        add(`.${field.name}`, checker.getTypeOfSymbol(field));
  }
  for (const [name, types] of inner) describe(checker, types, path + name, fields, [...above, ...members]);
}

function kindOf(checker: Checker, type: Type) {
  if (type.isTypeParameter() || type.isConditionalType()) return 'generic';
  if (!type.isObjectType() && !type.isIntersectionType()) return checker.typeToString(type).replaceAll('"', "'");
  if (checker.isArrayType(type) || checker.isTupleType(type)) return 'array';
  return checker.getSignaturesOfType(type, SignatureKind.Call).length > 0 ? 'function' : 'object';
}

import type { Fields } from '../bound.ts';
import { paintGrid } from '../grid/grid.ts';
import { structuredGrid } from '../grid/layouts.ts';
import type { Reader } from '../reader.ts';
import { type Draw, type Length, type Refit, sequence, sources } from '../refit.ts';
import { pinned, valueSource } from '../values/sample.ts';
import {
  bytesOf,
  type Column,
  type LengthReport,
  lengthFault,
  type Part,
  surveyStrings,
  type Visitor,
} from './part.ts';
import { readRow, refitRow, rowFault, writeRow } from './row.ts';

export interface MatrixOptions {
  /** Each value is one character, with no spaces between. */
  readonly packed?: boolean;
}

export class Matrix implements Part {
  readonly columns: readonly [Column];
  readonly name: string;
  private readonly height: Length;
  private readonly width: Length;
  private readonly packed: boolean;

  constructor(name: string, height: Length, width: Length, column: Column, { packed = false }: MatrixOptions) {
    const { min, max } = column.item.boundLabels;
    if (packed && [min, max].some((label) => /^-|^\d\d/.test(label) && label.length > 1)) {
      throw new RangeError(`${name} is packed, so its values must be one character each, not ${min} to ${max}`);
    }
    this.name = name;
    this.height = height;
    this.width = width;
    this.columns = [column];
    this.packed = packed;
  }

  read(reader: Reader, fields: Fields): void {
    const [{ item }] = this.columns;
    const domain = item.domain(fields);
    const width = this.width.of(fields);
    fields[this.name] = sequence(this.height.of(fields), () =>
      readRow(reader, this.packed ? reader.characters(width) : reader.values(width), this.name, item, domain),
    );
  }

  write(record: Fields): string {
    let text = '';
    for (const row of this.rows(record)) text += writeRow(row, this.columns[0].item, this.packed ? '' : ' ');
    return text;
  }

  check(fields: Fields): string | undefined {
    const rows = this.rows(fields);
    const wrongHeight = lengthFault(this.name, rows, this.height.of(fields), 'rows');
    if (wrongHeight !== undefined) return wrongHeight;
    const domain = this.columns[0].item.domain(fields);
    const width = this.width.of(fields);
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index] as unknown[];
      const fault = lengthFault('', row, width, 'values') ?? rowFault(row, domain);
      if (fault !== undefined) return `${this.name}[${index}]${fault}`;
    }
    return undefined;
  }

  random(outer: Draw, fields: Fields): void {
    const draw = pinned(outer, this.columns[0].label);
    const domain = this.columns[0].item.domain(fields);
    const height = this.height.of(fields);
    const width = this.width.of(fields);
    if (draw.shape?.grid !== undefined) {
      fields[this.name] = draw.shape.grid(height, width, domain, draw);
      return;
    }
    if (domain.count === 2 && draw.values === undefined && height * width > 4 && draw.rng.chance(0.3)) {
      const [free, wall] = [domain.extreme('min', draw), domain.extreme('max', draw)];
      const grid = structuredGrid(draw.rng, height, width);
      fields[this.name] = free === 0 ? grid : paintGrid(grid, free, wall);
      return;
    }
    const next = valueSource(domain, draw);
    fields[this.name] = sequence(height, () => sequence(width, next));
  }

  refit(old: Fields, fields: Fields, refit: Refit): void {
    const before = this.rows(old);
    const rows = sources(before.length, this.height, fields, refit)?.map((place) => before[place] ?? []) ?? before;
    const places = sources(before[0]?.length ?? 0, this.width, fields, refit);
    fields[this.name] = rows.map((row) => refitRow(row, places, this.columns[0].item, fields, refit));
  }

  visit(record: Fields, fields: Fields, visitor: Visitor): void {
    const domain = this.columns[0].item.domain(fields);
    for (const row of this.rows(record)) visitor(this.columns[0], domain, row);
  }

  bytes(fields: Fields): number {
    const cells = (this.height.of(fields) || 1) * (this.width.of(fields) || 1);
    return this.packed ? cells : cells * bytesOf(this.columns[0], fields);
  }

  survey(fields: Fields, _side: unknown, report: LengthReport): void {
    surveyStrings(this.columns[0], fields, report);
  }

  private rows(record: Fields): unknown[][] {
    return record[this.name] as unknown[][];
  }
}

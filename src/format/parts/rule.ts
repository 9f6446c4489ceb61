import type { Fields } from '../bound.ts';
import type { Reader } from '../reader.ts';
import type { Draw, Refit } from '../refit.ts';
import type { Rng } from '../rng.ts';
import type { Part } from './part.ts';

type Test = (fields: Fields) => boolean;
type Repair = (fields: Fields, rng: Rng) => void;

/** A condition on the fields before it. A broken one is reported at the last line that those take up. */
export class Rule implements Part {
  readonly columns = [];
  private readonly message: string;
  private readonly holds: Test;
  private readonly repair: Repair | undefined;

  constructor(message: string, holds: Test, repair: Repair | undefined) {
    this.message = message;
    this.holds = holds;
    this.repair = repair;
  }

  read(reader: Reader, fields: Fields): void {
    if (!this.holds(fields)) reader.fail(this.message);
  }

  write(): string {
    return '';
  }

  check(fields: Fields): string | undefined {
    return this.holds(fields) ? undefined : this.message;
  }

  random({ rng }: Draw, fields: Fields): void {
    if (this.repair !== undefined && !this.holds(fields)) this.repair(fields, rng);
  }

  refit(_old: Fields, fields: Fields, { draw }: Refit): void {
    this.random(draw, fields);
  }

  visit(): void {}
}

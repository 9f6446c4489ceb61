import { defineFormat, int } from 'local-judge/format';

export default defineFormat((input) => input.line({ n: int(2, 2000) }).array('prices', 'n', int(1, 1_000_000)));

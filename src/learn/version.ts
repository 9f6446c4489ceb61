/** Part of the key of a cached description. Raise it when the same examples would be learned differently. */
export const LEARNER_VERSION = 2;

import type { Phrasebook } from './pattern.ts';

const NTH =
  '(?:first|second|third|fourth|fifth|sixth|next|following|last|final|only|single|subsequent|{term}-?(?:st|nd|rd))';
const KIND =
  '(?:single|space-separated|space separated|non-?negative|positive|distinct|different|pairwise|unique|real|integer|natural|decimal|non-?empty|binary|more|even|odd|prime|lowercase|uppercase|small|capital|english|latin|other),? ';
const ONE = '(?:{a}|a|an|the only|the single|single|only)';
const TEST = '(?:test[ -]?cases?|tests?|cases?|data[ -]?sets?|scenarios?|sets? of input data)';
const NO = "(?:(?:does|do|will|shall|should|must|can) not|doesn't|don't|won't|cannot|not|never|no)";
const EDGES =
  '(?:edges?|roads?|paths?|links?|bridges?|streets?|arcs?|connections?|tunnels?|corridors?|routes?|flights?|cables?)';
const NODES =
  '(?:vertex|vertices|nodes?|city|cities|towns?|villages?|islands?|junctions?|intersections?|stations?|rooms?|points?|houses?|computers?)';
const LOOPS = '(?:self[- ]?loops?|loops?|self[- ]?edges?)';
const REPEATED = `(?:multi[- ]?edges|(?:multiple|parallel|duplicate|repeated|double) ${EDGES})`;
/** "At least two integers" puts no limit on an integer. */
const UNCOUNTED =
  '(?! (?:of|integers?|numbers?|elements?|values?|quer(?:y|ies)|operations?|strings?|words?|pairs?|points?|edges?))';
const HOLDING =
  '(?:occurrences? of |(?:characters?|letters?|cells?|squares?)(?: with| containing| (?:represented|marked) (?:as|by|with))? )?';
const LETTER = '(?:character|letter|digit)';
const SAME = '(?:equal|the same|identical|coincide)';

export const ENGLISH: Phrasebook = {
  layout: [
    [`(?:number|amount|count) of (?:the )?${TEST}`, 'testCount'],
    [`{a} ${TEST}`, 'testCount'],
    [`(?:each|every|the|a|per|{term}-?th) (?:single )?${TEST}`, 'test'],
    ['(?<=lines? (?:of|in|for) (?:the description of )?)(?:each|every|the(?= query)) (?!line)[a-z]+', 'test'],
    ['each (?:query|game|request)(?= [a-z ]*{term} lines)', 'test'],
    [
      '{a} (?:(?:following|next|more|subsequent|further|additional|other) )?(?:lines|rows|strings(?= contain))',
      'lines',
    ],
    ['(?<=(?:next|following) ){a} line', 'lines'],
    [
      '{a} (?!integers|numbers)[a-z]+ follows?|(?<=then follows? )(?<b>⟨V\\d+⟩)(?! (?:integers|numbers|space|characters))',
      'lines',
    ],
    [
      "(?:each|every|{term}[-']?th)(?: (?:of (?:the|these|those)|such|following|next|subsequent))* (?:lines?|rows?)|(?:each|{term}[-']?th) of (?:them|these|those|which)",
      'same',
    ],
    ['(?:one|{term}|each) (?:[a-z]+ )?per line|(?:on|in) (?:a |its own )?separate lines?', 'same'],
    [
      `${NTH}(?: and (?:the )?(?:only|last))? (?:input )?(?:line|row|string(?= contains| of the input))|(?:a|{term}) line(?= contain| with| consist| of| which| that| has| follows| describ|,|:)|line {term}`,
      'line',
    ],
    [
      '^(?:the )?input (?:data |file )?(?:contains|consists|is|starts|begins|has)|^then(?= follows?| comes?| there)',
      'line',
    ],
    [`{a} (?:${KIND})*(?:characters|letters|symbols|digits(?! after))`, 'characters'],
    [`${ONE} (?:${KIND})*(?:strings?|words?|character|letter|names?)|(?:the )?(?:string|word)(?= {name})`, 'strings'],
    [
      `(?:{a}|a|an|the only|single) (?:${KIND})*(?:integers?|numbers?(?! of)|values?|elements)(?: numbers?)?`,
      'numbers',
    ],
    [
      '(?:sequence|array|list|permutation)(?: (?<named>{name}))? of (?:length|size) {a}|(?:sequence|array|permutation)(?= ⟨V)',
      'list',
    ],
    ['—|where|denot(?:es?|ing)|represent(?:s|ing)|mean(?:s|ing)|indicat(?:es|ing)|showing|which|that', 'gloss'],
  ],

  followsOn: '(?:and|,|then|by|follows?) (?:the )?$',
  beforeMention:
    '(?:(?:of|in) (?:the |an? )?(?:[a-z]+ )?(?:array|string|sequence|list|permutation|word|tree|graph|grid|matrix|set|table)|from|to|between|than|of (?:length|size)) $',
  afterMention: "^ [-']?th",

  promises: [
    // What only may happen promises nothing.
    [
      `(?:can|may|might|could) (?:be|contain|have|exist) (?:both )?(?:${LOOPS} (?:and|or|and/or) ${REPEATED}|${REPEATED} (?:and|or|and/or) ${LOOPS})`,
      'graph(loops, multi)',
    ],
    [
      `(?:can|may|might|could) (?:be|contain|have|exist) (?:${REPEATED}|(?:more than {term}|several|many) ${EDGES})(?: (?:between|connecting) [a-z ]+)?|${REPEATED} (?:may|can) [a-z ]+`,
      'graph(multi)',
    ],
    [`(?:can|may|might|could) (?:be|contain|have) ${LOOPS}`, 'graph(loops)'],
    [
      '(?:not necessar(?:il)?y|possibly|(?:can|may|might|could)(?: also)?(?: not)? (?:be|have)|not guaranteed to be) (?:pairwise )?(?:distinct|different|unique|connected|sorted|equal|the same|negative|repeated|simple)',
      '',
    ],
    [
      '(?:can|may|might) (?:coincide|repeat|overlap|intersect|contain duplicates)|in (?:any|arbitrary|an arbitrary|no particular) order',
      '',
    ],
    [
      '(?:numbered|indexed|labell?ed|enumerated)(?: with| by)?(?: distinct)?(?: integers| numbers)?(?: starting)?(?: from)? (?:{list}|{term}(?: (?:to|through) {term})?)',
      '',
    ],
    [
      '(?:separated|delimited) (?:by|with) (?:a |{term} |exactly {term} )?(?:single )?(?:spaces?|whitespaces?)|(?:single )?space[- ]separated|with(?:out| no) (?:any )?(?:spaces|quotes|separators)',
      '',
    ],
    [
      "(?:without|no|(?:does not|doesn't|not) (?:contain|have)(?: any)?) (?:any |extra |unnecessary )?leading (?:zeroe?s|{term}s?)",
      'noLeadingZero({x})',
    ],
    [
      `(?:multiple|several|{term} or more|many) ${TEST}|(?:are|is) independent|from left to right|from top to bottom|in (?:this |that |the same |the given |the following )?order(?! of (?:in|de|non))|in the order (?:of(?! (?:in|de|non|a)[a-z-]+ing)|from|they|in which)`,
      '',
    ],
    [
      '(?:given )?(?:from|through|via) (?:the )?standard input|in (?:{term} of )?the following (?:{term} )?(?:formats?|forms?|manner)|(?:formats?|form) (?:below|described below)',
      '',
    ],
    [
      '(?:(?:at )?(?:least|most) {term} [a-z]+ )?(?:can|may) be (?:printed|output)|{name} (?:is|denotes) the length of (?:the )?(?:string )?{name}',
      '',
    ],

    [
      'there (?:is|exists|will be) (?:an?|at least {term}) (?:(?:query|event|operation) (?:of|in) (?:the )?(?:(?:type|kind) {term}|[a-z]+ (?:type|kind|format))|type[ -]{term} query)',
      'count(op, {kind}) >= 1',
    ],
    ['\\(i\\. ?e\\.[^)]*\\)|in other words', ''],

    ['(?:number|amount) of (?:distinct|different|unique|even|odd|positive|prime)|{term}-(?:based|indexed)', ''],

    // What queries have left in a set.
    [
      '(?:when|before|whenever|at the (?:time|point|moment)(?: when| of)?) (?:this|such an?|the|an?|each) (?=query)|(?:query )?is (?:given|processed)(?=,|\\.| it)|at (?:that|this) (?:point|time|moment)',
      '',
    ],
    [
      '{a} (?:is not|does not (?:exist|occur|appear))(?: yet| currently| already| contained| present)* in (?:{name}|the (?:multi)?set)|(?:{name}|the (?:multi)?set) does not contain {b}',
      'state({a} not in S)',
    ],
    [
      '(?:at least {term} )?{a} (?:is|exists|occurs)(?: currently| already| contained| present| written)* (?:in|on) (?:{name}|the (?:(?:multi)?set|blackboard|bag))(?! [a-z]*(?:order|range))|(?:(?<=query.*){name}|the (?:multi)?set) contains(?: at least {term})? (?<b>⟨V\\d+⟩)(?! [a-z]+s)',
      'state({a} in S)',
    ],
    [
      '(?:(?<=query.*){name}|the (?:(?:multi)?set|queue|stack|deque|bag|heap)) (?:is|will) (?:not(?: be)? |non-?)empty|(?:{name}|the [a-z]+) is not empty(?=.*query)',
      'state(size(S) >= 1)',
    ],

    [
      'at least {a} (?:integers?|numbers?|elements?) (?:is|are|exists?)(?: written)? (?:in|on) (?:{name}|the [a-z]+)',
      'state(size(S) >= {a})',
    ],

    // Graphs.
    [
      `(?:${NO}|without|neither|nor)(?: contain| have)?(?: any)? (?:${LOOPS}|${REPEATED})(?:(?:,| and| or| nor)(?: no)? (?:${LOOPS}|${REPEATED}))?`,
      'graph(simple)',
    ],
    [
      `(?:at most|${NO} (?:be )?more than) {term} (?:direct )?${EDGES}(?: (?:between|connect(?:s|ing)) (?:each|any|every|a) (?:pair of|{term}) (?:different |distinct )?${NODES})?`,
      'graph(simple)',
    ],
    [
      `no (?:${EDGES}) (?:connects|joins|leads from|goes from) an? ${NODES} (?:to|with) itself|no {term} ${EDGES} (?:connect|join) the same (?:pair of |{term} )?${NODES}`,
      'graph(simple)',
    ],
    [
      `${EDGES} are (?:all |pairwise )?(?:distinct|different|unique)|simple(?! (?:path|cycle|polygon|task|problem|game))(?=.*graph)|(?<=graph.*)simple(?! path| cycle)`,
      'graph(simple)',
    ],
    [
      '(?:(?:{term} |you )?can|possible to|able to|way to) (?:reach|get|travel|go|walk|move|drive)(?: to| from| between)? (?:any|every|each|all)(?:(?! and | exactly| unique| only)[^,.;])*',
      'graph(connected)',
    ],
    [
      `(?:there is|exists) (?:a|at least {term}) (?:path|way|route) between (?:any|every|each) (?:pair of|{term}) ${NODES}|reachable from (?:any|every|each)(?: other)?(?: ${NODES})?`,
      'graph(connected)',
    ],
    [
      '(?<!strongly )(?:connected(?=[a-z, ░]*graph)|(?<=(?:graph|network|{name})[^.]*(?:is|be|and|░) )connected(?! (?:to|by|with|comp)))',
      'graph(connected)',
    ],
    [`acyclic|dag|${NO}(?: contain| have)?(?: any)? cycles`, 'graph(acyclic)'],
    ['undirected|bidirectional|two-way|{term}-way|unweighted|weighted', ''],
    ['directed|one-way|unidirectional', 'graph(directed)'],
    ['(?<!(?:of|in|on|into|to|as) )an? (?:[a-z]+ |░+ ){0,2}tree', 'graph(tree)'],

    // Lists.
    [
      'permutations?(?: {name})? of (?:the )?(?:integers |numbers )?(?:{list}|(?:from |between )?{a} (?:to|and|through) {b})',
      'permutation({x}); {a} <= {x} <= {b}',
    ],
    ['contains? {list} exactly once(?: each)?', 'permutation({x}); {a} <= {x} <= {b}'],
    ['permutations?(?: of (?:length|size) {term})?', 'permutation({x})'],
    [
      '(?:sorted |given |listed |ordered )?(?:in )?(?:the |a )?non-? ?(?:decreasing|descending)(?: order)?',
      'sorted({x})',
    ],
    [
      '(?:sorted |given |listed |ordered )?(?:in )?(?:the |a )?non-? ?(?:increasing|ascending)(?: order)?',
      'nonincreasing({x})',
    ],
    [
      '(?:sorted |given |listed |ordered )?(?:in )?(?:the |an? )?(?:strictly )?(?:increasing|ascending|chronological)(?: order)?|from (?:the )?(?:smallest|lowest|least) to (?:the )?(?:largest|highest|greatest|biggest)',
      'increasing({x}) or sorted({x})',
    ],
    [
      '(?:sorted |given |listed |ordered )?(?:in )?(?:the |a )?(?:strictly )?(?:decreasing|descending)(?: order)?|from (?:the )?(?:largest|highest|greatest|biggest) to (?:the )?(?:smallest|lowest|least)',
      'decreasing({x}) or nonincreasing({x})',
    ],
    [
      `no {term} (?:of )?{x} (?:(?:are|have|has|share|occupy|lie|stand|can be|will be)(?: located| situated)?(?: at| in| on)? )?${SAME}`,
      'distinct({x})',
    ],
    ['(?:pairwise |mutually )?(?:distinct|different|unique)(?: from each other)?(?! from)', 'distinct({x})'],
    [
      'no {term} [a-z ]*?(?:are|lie)(?: on)? (?:col+inear|(?:the same|a single|a|{term})(?: straight)? line)|not col+inear',
      'noncollinear({points})',
    ],
    [
      '(?:strictly )?convex (?:polygon|{term}-gon),? (?:given |listed )?in (?:the )?counter-? ?clockwise order',
      'convex({points})',
    ],
    [
      '(?:all )?(?:each|every) (?:[a-z]+ )?(?:value|number|integer) (?:from|between) {a} (?:to|and) {b} (?:appears|occurs)[a-z ]* exactly once',
      'permutation({x}); {a} <= {x} <= {b}',
    ],
    ['(?:correct|regular|balanced|valid) (?:bracket|parenthes[ie]s) (?:sequence|string)', 'balanced({x})'],
    [`(?:there (?:is|are) )?exactly {a} ${HOLDING}(?<words>{quoted})(?:'?s)?`, 'count({each}, {word}) = {a}'],
    [`(?:there (?:is|are) )?at least {a} ${HOLDING}(?<words>{quoted})(?:'?s)?`, 'count({each}, {word}) >= {a}'],
    [`(?<=(?:contains|,|and) ){a} ${HOLDING}(?<words>{quoted})(?=,|\\.| and)`, 'count({each}, {word}) = {a}'],
    ['an even number of (?<words>{quoted})s?', 'count({each}, {word}) % 2 = 0'],
    ['{words} (?:each )?(?:occurs?|appears?|exists?) exactly once', 'count({each}, {word}) = 1'],

    // Numbers.
    [
      '(?:at most|up to|no more than|not more than|exactly|with|has|have) {a} (?:decimal )?(?:digits?|places?) after the (?:decimal )?point|(?:at most|up to|exactly) {b} decimal places?',
      'decimal({x}, {a})',
    ],
    [
      '(?<!(?:digits?|letters?|characters?) )(?:between|(?:in (?:the )?)?(?:range|interval|ranging)(?: from| of)?|from) {a} (?:and|to|through|up to|-) {b}(?:,? \\(?(?:both )?inclusive(?:ly)?\\)?)?',
      '{a} <= {size} <= {b}',
    ],
    [
      '(?<=(?:number|integer)(?: {name})?,? )(?:with|of|has|having) (?:at most|up to|no more than) {a} digits',
      '{length} <= {a}',
    ],
    ['(?:(?:in|within|from) the (?:range|interval|segment)|∈) {list}', '{a} <= {size} <= {b}'],
    [
      `(?:${NO} (?:be )?(?:exceeds?|exceeding|(?:greater|more|larger|longer|bigger|higher) than)|at most|up to|(?:less|smaller) than or equal to) {a}${UNCOUNTED}|{b} or (?:less|fewer)`,
      '{size} <= {a}',
    ],
    [
      `(?:${NO} (?:be )?(?:less|smaller|fewer|shorter) than|at least|(?:greater|more|larger) than or equal to) {a}${UNCOUNTED}|{b} or (?:more|greater)`,
      '{size} >= {a}',
    ],
    ['(?:strictly )?(?:less|smaller|fewer|shorter) than {a}', '{size} < {a}'],
    ['(?:strictly )?(?:greater|larger) than {a}', '{size} > {a}'],
    ['{a} ≤ {x} ≤ {b}', '{a} <= {size} <= {b}'],
    ['(?<=length ){a} to {b}', '{a} <= {size} <= {b}'],
    ['non-? ?negative', '{size} >= 0'],
    ['positive|natural', '{size} >= 1'],
    ['non-? ?empty|not empty', '{length} >= 1'],
    ['non-? ?zero', '{x} != 0'],
    ['none of them is {a}', '{x} != {a}'],
    ['not (?:a multiple of|divisible by) {a}', '{x} % ({a}) != 0'],
    ['(?:multiples? of|divisible by) {a}', '{size} % ({a}) = 0'],
    ['(?<=(?:is|are|an|be|always|{term}) )even(?! if| though)(?:-length)?|even(?= length)', '{size} % 2 = 0'],
    ['(?<=(?:is|are|an|be|always|{term}) )odd(?:-length)?|odd(?= length)', '{size} % 2 = 1'],
    ['coprime|relatively prime', 'gcd({names}) = 1'],
    ['primes?', 'prime({x})'],

    // Strings.
    ['(?:the same|equal) lengths?|(?<=lengths? of .*)are (?:equal|the same)', 'alike({x})'],
    [
      '(?:(?<!the )lengths? of|lengths?(?: exactly| is| equals?(?: to)?)?)[ -]{a}(?! (?:is|are|does|over|and {term} (?:is|are)))(?: each)?|(?<=lengths? of .*)(?:is|are|equals?)(?: equal to| exactly)? {b}',
      '{length} = {a}',
    ],
    [
      '(?:exactly )?{a}(?= (?:(?:lower|upper)-?case |small |capital |english |latin |decimal )*(?:characters|letters|symbols|digits)(?! {term}? ?after))',
      '{length} = {a}',
    ],
    ['(?=(?:{quoted},? )+(?:or|and) (?:an? )?(?:lower|upper|digit)){letters}', '{x} in {letters}'],
    [`first ${LETTER} of {x} is not {a}|does not (?:begin|start) with (?:an? )?{b}`, '{x}[1] != {a}'],
    [`first ${LETTER} of {x} is {a}(?!,? or)|(?:starts|begins) with {b}(?!,? or)`, '{x}[1] = {a}'],
    [`last ${LETTER} of {x} is {a}(?!,? or)|ends with {b}(?!,? or)`, '{x}[|{x}|] = {a}'],
    [`first and (?:the )?last ${LETTER}s of {x} are {a} and {b}`, '{x}[1] = {a}; {x}[|{x}|] = {b}'],
    ['(?<={name} and {name} )are (?:both )?(?<a>{quoted})(?=\\.)', '{x} = {a}'],
    ['(?:is|are) (?=(?:{term}, )+…){letters}', '{x} in {letters}'],
    ['binary(?= string| sequence| notation| representation|░)', '{x} in [01]'],
    [
      '(?:consist(?:s|ing)?(?: only| solely| entirely)? of|composed(?: only)? of|made(?: up)? of|contain(?:s|ing)? only|only contains?|(?<!(?:first|last) )characters?(?: is| are)?|is {term} of(?= {quoted}\\.)|string of|no characters except)(?! {term} (?:lines|integers|rows|numbers|test))(?:░| )*{letters}',
      '{x} in {letters}',
    ],
    [
      '(?:(?:is|are|be|equals?)(?: equal to)?(?: either| {term} of(?: the)?(?: following| letters| strings| characters)?:?)?|either|∈) {words}(?<=(?:or|and|,) ?⟨\\w+⟩|⟨S\\d+⟩)(?!,? or)',
      '{x} in {words}',
    ],
    [
      '(?:is|equals?)(?: equal to)? (?<words>{term},? if [^⟨]*(?:{name}[^⟨]*)*(?:and|or) {term}),? (?:otherwise|if)',
      '{x} in {words}',
    ],
    ['(?:{quoted},? (?:or|and) (?:an? )?)?{alphabet}', '{x} in {letters}'],
  ],

  measures: [
    ['(?:sum|total)(?: of)?(?: the| all)* (?:lengths?|sizes?)(?: of)?', 'sum({count})'],
    ['(?:sums?|total)(?: of)?(?: the| all)*(?: number of| values of)?', 'sum({size})'],
    ['(?:by |in |their )?(?:absolute values?|magnitude)', '|{x}|'],
    ['product of', '{product}'],
    ['length of (?:the|this|each)(?= number| integer)|(?<=(?:number|integer) {name},? )whose length', '{length}'],
  ],

  effects: [
    ['(?:add|insert|append|push|put|write|enqueue)s?(?:[a-z ]*?(?: {term}(?= ⟨))? {a})?', 'add'],
    [
      '(?:remove|delete|erase|pop|discard|take|extract|dequeue)s?(?: an?| the| {term}(?= ⟨| occ| copy)| occurrence of| copy of| integer| number| element| value)*(?: {a}(?! [a-z]+s(?![a-z])))?',
      'remove',
    ],
  ],

  alphabets: [
    ['lower-? ?case|small(?= latin| english| letters)', 'a-z'],
    ['upper-? ?case|capital|(?:large|big)(?= latin| english| letters)', 'A-Z'],
    ['digits?', '0-9'],
    ['zeroe?s', '0'],
    ['ones', '1'],
    ['spaces', ' '],
    ['dots|periods', '.'],
    ['question marks', '?'],
    ['underscores', '_'],
    ['parentheses', '()'],
    ['(?:english |latin )?(?:letters?|alphabets?)', ''],
  ],
  alphabetGlue:
    "and/or|…|and|or|only|between|the|an?|of|either|from|to|through|english|latin|decimal|characters?|symbols?|inclusive|'?s",

  nouns: [
    ['strings?|words?|characters?|grid|rows?', 'text'],
    ['points?|pairs?|triples?|cells?|segments?|locations?|positions?|coordinates', 'pair'],
    ['numbers?|integers?|values?|elements?|they|them|its?|their|each|array|sequence', 'any'],
  ],
  types: `${KIND}|integers?|numbers?|strings?|words?|values?|array|sequence|list|of|{term}(?= )`,

  filler:
    `${EDGES}|${NODES}|` +
    "'s|lie|inclusively|composed|forms?|specif(?:y|ies)|represents?|set|resulting|a|an|the|is|are|" +
    'be|will|all|each|every|any|both|and|also|of|in|for|to|that|which|whose|with|has|have|having|it|its|they|them|their|' +
    'these|this|those|either|occurs?|contain|{term} input|here|where|then|as|on|by|over|across|among|within|from|per|given|input|inputs|guaranteed|guarantee|you|we|may|can|' +
    'assume|assumed|note|please|additional|additionally|moreover|furthermore|constraints?|holds?|satisf(?:y|ies|ying)|conditions?|always|values?|' +
    'integers?|integral|numbers?|real|decimals?|strings?|words?|characters?|letters?|elements?|arrays?|sequences?|lengths?|lines?|graph|edges|vertices|' +
    'test|tests|cases?|testcases?|single|file|quer(?:y|ies)|types?|kinds?|formats?|first(?=.* (?:type|kind|format))|second(?=.* (?:type|kind|format))|third(?=.* (?:type|kind|format))|' +
    'descriptions?|follows?|following|below|respectively|inclusive|consist(?:s|ing)?|contain(?:s|ing)?|only|english|latin|except|such|th|pairs?|points?|' +
    'coordinates|triples|grid|data|described|provided|i\\. ?e|events?|operations?|where',
  explains:
    '^(?:here,? |where |the (?:[a-z]+ )?)?(?:{name}|{quoted}|{term}-?th [a-z ]+?)(?:(?:,| and|, and) (?:{name}|{quoted}))* (?:—|:|is the|are the|denotes?|represents?|means?|indicates?|describes?|stands? for|corresponds?)|' +
    'denot(?:es?|ing)|represent(?:s|ing)?|mean(?:s|ing)|indicat(?:es?|ing)|describ(?:es?|ed|ing)|^if|^otherwise|^(?:this|these) (?:is|are|specif[a-z]+)|numbered|can|may|might|shows|stands? for|is given|are given|written|^{relation} if|^(?:{term}|{quoted})(?: {term})* ?[—:]',
  alarms:
    'guarantee[ds]?|assumed?|distinct|different|unique(?:ly)?|sorted|ordered|(?:in|de)creasing|(?:a|de)scending|permutation|at (?:least|most)|exactly(?! {term} (?:[a-z-]+ )?(?:integers?|lines?|numbers))|' +
    "no|none|not|never|cannot|[a-z]+n't|neither|without|exceed(?:s|ing)?|(?:less|more|greater|fewer|smaller|larger) than|valid|correct|consistent|always|must|" +
    'even|odd|prime|octal|hexadecimal|divisible|multiple of|power of|convex|clockwise|counterclockwise|palindrome|symmetric|once|twice|until|terminat[a-z]+|end of|ends with|eof|' +
    '(?:from|with) (?:the )?(?:[a-z]+est|most|least|best|worst)|(?:[a-z]{3,}est|most|least)(?: [a-z]+)? (?:comes? )?(?:first|last)|arranged|' +
    'except|unless|such that|formats?|random(?:ly)?|generated|either|only(?! (?:line|integer|number|input|string|test|{term} (?:line|integer|number)))|[≤≥<>≠∈∉≡]',
  guarantees:
    'guaranteed|guarantees? that|(?:may|can|safely) assume|it is (?:assured|ensured) that|(?:input|tests?|data) (?:is|are|will be) (?:such|given so|chosen|generated|designed)|(?:not|never) (?:be )?given as|there will always be|always (?:exists?|be possible)|there (?:is|are) always',
  consequences:
    '%(?:lld|i{term}d|⟨V\\d+⟩)|can be (?:shown|proved|proven)|(?:under|with|from) (?:the|these)(?: given)? constraints|constraints[a-z ]* guarantee that,? if',
  gives:
    'given|there (?:is|are)|ha(?:s|ve)|got|consist(?:s|ing)|is an?|are (?:all|pairwise|distinct|different)|^all|^no|(?:possible to|can) (?:reach|get|travel)',
  asks:
    'find|determine|print|output|calculate|compute|count|check|how many|whether|if|wants?|task|needs?|must|should|has to|have to|' +
    'called|call|define[sd]?|recall|example|instance|choose|chooses|select|operations?|moves?|so that|such that|what|help|construct|make|after',
  structures:
    'distinct|permutation|sorted|(?:in|de)creasing order|convex|no {term}|exactly once|acyclic|bipartite|cactus|strongly|palindrome|(?:pairwise|all) different',
};

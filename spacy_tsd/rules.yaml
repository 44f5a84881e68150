# The rules that propose tense forms. They are generous: a classifier picks among rival proposals
# and rejects false ones. docs/tenses.md explains how to edit them.
#
# A pattern is a spaCy Matcher pattern, written as steps with spaces between them:
#   a         a word of class a             a|b   of either class
#   !a        not of class a                a&b   of both classes
#   a? a* a+  optional or repeated          [a]   the word that the rule is about
# `boundary` stands before and after each sentence. Whitespace is invisible.

# A word is in a class if it has one of the lower-case `words`, Penn `tags` or `endings`, or if it
# passes the test `is`, which may name the classes above it. A word has the Doc's tag and the
# encoder's, and either counts.
classes:
  am_is_are: {words: "am is are 'm 's 're m s re ai tis"}
  was_were: {words: was were}
  be: {words: be}
  been: {words: been}
  being: {words: being bein' bein}
  have: {words: "have 've ve of"}
  have_has: {words: "have has 've 's ve s ai hath hast"}
  had: {words: "had 'd d"}
  do_does: {words: "do does doth dost"}
  did: {words: "did 'd"}
  will: {words: "will shall 'll ll wo sha shalt"}
  would: {words: "would 'd d"}
  other_modal: {words: can ca could may might must should ought}
  going: {words: going goin' goin gon}
  gonna: {words: gonna}
  to: {words: to na}
  used: {words: used use}
  get: {words: get gets got gotten getting}
  not: {words: "not n't nt"}
  never: {words: never}
  only: {words: only}
  as: {words: as so}
  long: {words: long}
  if: {words: if}
  condition: {words: if unless provided providing supposing}
  inverting: {words: had were should}
  wish: {words: wish wishes wished wishing}
  and: {words: "and or nor & /"}
  but: {words: but}
  comma: {words: ", ; -- - — – ( ) ... …"}
  quote: {words: "\" ' `` '' * _"}
  stop: {words: ". ? ! :"}
  question_word: {words: what when where which who whom why how}
  question_mark: {words: "?"}
  floating: {words: all both each either neither ever just please then kind sort itself themselves myself himself herself ourselves yourself}
  subject_pronoun: {words: i you he she it we they there ya u}
  same_in_past:
    words: >-
      beat become bet bid broadcast burst cast come cost cut fit forecast hit hurt let overcome put
      quit read reset rid run set shed shut slit split spread thrust upset
  irregular:  # past tenses and participles that taggers often miss
    words: >-
      arose awoke bent bitten bled blest blew bore bound bred broken burnt clung crept dealt drank
      dug dwelt fed fled flung forgave froze frozen ground hid hidden hung knelt lain lay leapt lent
      lit lost misunderstood overtook rang rode rose sang sank sewn shone shook shot shrank slept slid
      slung smelt sped spat spent spun sprang stank stole strode struck stuck stung swam swept swore
      swung thought tore torn wept withdrew woke wore worn wound wove
  like: {words: like}
  reporting:
    words: >-
      acknowledged added admitted advised affirmed agreed alleged announced answered anticipated
      argued asked asserted assumed assured begged believed bet boasted bragged calculated cautioned
      charged claimed commanded commented complained conceded concluded confessed confided confirmed
      considered contended convinced countered cried decided declared decreed demanded denied
      determined directed disclosed doubted dreamed dreamt emphasised emphasized encouraged
      estimated exclaimed expected explained fancied feared felt figured forbade forbidden forecast
      forgot forgotten guaranteed guessed hinted held hoped imagined implied implored indicated
      informed inquired insisted instructed invited joked judged knew known learned learnt
      maintained meant mentioned mumbled murmured mused muttered noted notified objected observed
      ordered persuaded pleaded pledged pointed prayed predicted presumed proclaimed promised
      proposed protested questioned realised realized reasoned reassured recalled reckoned
      recognised recognized recommended reflected reiterated remarked remembered reminded repeated
      replied reported requested responded revealed ruled said screamed shouted specified speculated
      stated stressed suggested supposed suspected swore sworn taught testified theorized thought
      threatened told understood urged vowed warned whispered wondered worried written wrote yelled
      called deemed occurred posted
  reporting_after_did:
    words: >-
      admit agree announce ask believe claim decide deny doubt dream expect explain feel forget guess
      hope imagine insist know mean mention promise realise realize remember say specify suggest
      suppose suspect tell think understand warn wonder

  ends_in_ing: {endings: "ing in'"}
  ends_in_ed: {endings: ed}
  ends_in_s: {endings: s}
  noun: {tags: NN NNS NNP NNPS}
  adjective: {tags: JJ JJR JJS}
  adverb: {tags: RB RBR RBS UH, is: not|never|floating|quote}
  pronoun: {tags: PRP EX, is: subject_pronoun}
  determiner: {tags: DT PDT PRP$}
  preposition: {tags: IN TO RP}
  nominal: {tags: CD POS HYPH $ FW SYM CC WDT, is: noun|adjective|pronoun|determiner|preposition|adverb}
  modal: {tags: MD}
  possessive: {tags: POS}
  present: {tags: VBP VBZ}
  past: {tags: VBD, is: was_were}
  base: {tags: VB VBP, is: be|same_in_past}
  past_participle: {tags: VBN}
  ing: {tags: VBG, is: ends_in_ing&noun|ends_in_ing&adjective|being|going}
  participle: {is: past_participle|past&!was_were|been|same_in_past|irregular|ends_in_ed}
  # Tagged as something else, but shaped like a verb.
  maybe_base: {is: noun&!ends_in_s&!ends_in_ing|adjective&!ends_in_ing&!ends_in_ed|like}
  maybe_present: {is: noun&ends_in_s}
  verb: {is: base|participle|ing|have&!preposition|to|gonna|present&!ends_in_s&!am_is_are}
  finite_auxiliary: {is: am_is_are|was_were|have_has|had|do_does|did|will|would|other_modal}
  auxiliary: {is: finite_auxiliary|be|been|being|going|gonna|to|used}
  # No gap holds an auxiliary that could start the same pattern, so matching takes linear time.
  inside: {is: adverb&!auxiliary&!and&!but&!comma}
  subject: {is: nominal&!finite_auxiliary|possessive}
  aside: {is: "!boundary&!comma&!stop"}

# Each joins an auxiliary to a word that may come next in its verb group.
links:
  - "[auxiliary] inside* [verb]"                                     # has not yet left
  - "[finite_auxiliary&!possessive] subject+ [verb]"                 # has the last train left
  - "boundary [finite_auxiliary] aside+ [verb&!to]"                  # Did the man you met call
  - "boundary question_word [finite_auxiliary] aside+ [verb&!to]"
  - "[finite_auxiliary&!possessive] subject* comma aside+ comma inside* [verb]"  # has, alas, left
  - "[be|been|being] comma aside+ comma inside* [verb]"
  - "[auxiliary] floating but [verb]"                                # has all but vanished
  - "[do_does|did|will|would] inside* [maybe_base]"                  # did not blush
  - "[do_does|did|will|would] pronoun inside* [maybe_base]"
  - "[do_does|did|will|would] subject+ [maybe_base] question_mark"

# Each adds a class to the bracketed word. Only `forms` can test what is added here.
marks:
  governed:  # too close after an auxiliary to be finite
    - "auxiliary&!possessive&!used&!going [base|past_participle]"
  negated:
    - "[finite_auxiliary] pronoun? not|never !only"
    - "not|never [verb|present|past]"
  stranded:  # the main verb is left out
    - "[auxiliary] not? pronoun? comma|stop|boundary|and|but|preposition|adverb&!not"
    - "[auxiliary] not pronoun"
  conjunct:  # may share the auxiliaries of an earlier group
    - "and|but|comma inside* [verb&!to]"
  contrasted:  # and does not share its negation
    - "but inside* [verb&!to]"
  get_passive:
    - "[get] past_participle !noun"
  base:  # a verb tagged as a noun or adjective
    - "boundary|stop|quote [maybe_base]"
    - "comma|and [maybe_base] determiner|pronoun"
    - "maybe_present|pronoun|do_does|did|will|would inside* [maybe_base]"
    - "noun [maybe_base] question_mark|determiner"
  present:
    - "!determiner&!adjective&!preposition&!boundary [maybe_present]"
  condition:
    - "as [long] as"
    - "!pronoun&!noun [inverting] pronoun|determiner|noun|floating"
    - "[inverting] subject_pronoun"
    - "[inverting] determiner noun not|to"
  reporting:
    - "did subject* [reporting_after_did]"
  wish:
    - "if [only]"

# Each pattern covers a whole chain of linked words, with nothing of what lies between them.
# A construction's chain is its trigger word.
forms:
  real_conditional:
    active: [condition]
  hypothetical_conditional:
    active: [condition]
  wish:
    active: [wish]
  reported_speech:
    active: [reporting]
  present_simple:
    active:
      - present|am_is_are|base&!governed
      - do_does base
    passive:
      - am_is_are participle
      - be&!governed participle
      - do_does be participle
  present_progressive:
    active: [am_is_are ing, am_is_are&stranded]
    passive: [am_is_are being participle]
  present_perfect:
    active: [have_has participle, have_has&stranded]
    passive: [have_has been participle]
  present_perfect_progressive:
    active: [have_has been ing, have_has been&stranded]
    passive: [have_has been being participle]
  past_simple:
    active:
      - past|participle&!governed&!been
      - did base
    passive: [was_were participle]
  past_progressive:
    active: [was_were ing, was_were&stranded]
    passive: [was_were being participle]
  past_perfect:
    active: [had participle, had&stranded]
    passive: [had been participle]
  past_perfect_progressive:
    active: [had been ing, had been&stranded]
    passive: [had been being participle]
  going_to:
    active:
      - am_is_are|was_were going to base?
      - am_is_are|was_were going to be ing
      - am_is_are|was_were going to have participle
      - am_is_are|was_were gonna base
    passive:
      - am_is_are|was_were going to be participle
      - am_is_are|was_were gonna be participle
  future_progressive:
    active: [will be ing]
    passive: [will be being participle]
  future_perfect:
    active: [will have participle, will have&stranded]
    passive: [will have been participle]
  future_perfect_progressive:
    active: [will have been ing]
    passive: [will have been being participle]
  would:
    active: [would base?, would be ing, would have participle, would have been ing]
    passive: [would be being? participle, would have been being? participle]
  be_to:
    active:
      - am_is_are|was_were to base
      - am_is_are|was_were to be ing
      - am_is_are|was_were to have participle
    passive:
      - am_is_are|was_were to be participle
      - am_is_are|was_were to have been participle
  future_simple:
    active: [will base?]
    passive: [will be participle]
  used_to:
    active: [did? used to base?, did? used to be ing]
    passive: [did? used to be participle]

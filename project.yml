title: "spacy-senses"
description: "Train, evaluate and package the bundled models, and reproduce both papers."

vars:
  config: "configs/bundled.cfg"
  gpu: -1
  wsd: "assets/wsd"
  work: "work"
  gloss_encoder: "sentence-transformers/all-mpnet-base-v2"
  limit: 0 # for smoke tests: sentences to take from each source (0 is all)
  labels: "labels.jsonl" # for `finetune`

directories: ["assets", "work", "packages"]

workflows:
  train: [fetch, wordnet, glosses, convert, fit, export, bundle]
  withheld:
    [fetch-wsd, glosses, convert, convert-withheld, fit-withheld, evaluate-withheld, evaluate-teaching]

commands:
  - name: fetch
    help: "Get WordNet, SemCor, MASC, Brown and the pipeline that teaches the tagger."
    script: ["python scripts/fetch.py"]

  - name: fetch-wsd
    help: "Get and check the evaluation data too."
    script: ["python scripts/fetch.py --wsd ${vars.wsd}"]

  - name: wordnet
    help: "Build the WordNet tables that the package ships."
    script: ["python -m spacy_protobox.training.wordnet_tables"]
    deps: [spacy_protobox/training/wordnet_tables.py, spacy_protobox/wordnet.py]
    outputs: [spacy_protobox/data/wordnet.bin]

  - name: glosses
    help: "Embed WordNet's glosses with a large, frozen encoder."
    script:
      - >-
        python -m spacy_protobox.training.glosses ${vars.work}/glosses.npy
        --model ${vars.gloss_encoder} --limit ${vars.limit}
    deps: [spacy_protobox/training/glosses.py]
    outputs: ["${vars.work}/glosses.npy"]

  - name: convert
    help: "Write the corpora as DocBins."
    script:
      - "python -m spacy_protobox.training.convert ${vars.work}/corpus --limit ${vars.limit}"
      - "python -m spacy_tsd.training.convert ${vars.work}/corpus --limit ${vars.limit}"
    deps:
      - corpus
      - spacy_protobox/data/wordnet.bin
      - spacy_protobox/mentions.py
      - spacy_protobox/training/convert.py
      - spacy_protobox/training/dictionary_texts.py
      - spacy_protobox/training/semcor.py
      - spacy_protobox/training/sentences.py
      - spacy_protobox/training/swaps.py
      - spacy_tsd/rules.yaml
      - spacy_tsd/senses.yaml
      - spacy_tsd/training/convert.py
      - spacy_tsd/training/corrections.py
    outputs: ["${vars.work}/corpus"]

  - name: fit
    help: "Train the encoder and its three heads."
    script:
      - >-
        python -m spacy train ${vars.config} --output ${vars.work}/trained --gpu-id ${vars.gpu}
        --paths.corpus ${vars.work}/corpus --paths.glosses ${vars.work}/glosses.npy
    deps:
      - configs
      - "${vars.work}/corpus"
      - "${vars.work}/glosses.npy"
      - spacy_protobox/training/learner.py
      - spacy_protobox/training/losses.py
      - spacy_protobox/training/sense_network.py
      - spacy_senses/training/transformer.py
      - spacy_tsd/training/learner.py
    outputs: ["${vars.work}/trained/model-last"]

  - name: export
    help: "Quantise the encoder, and fit and calibrate the heads on it. The result needs no torch."
    script:
      - >-
        python scripts/export.py ${vars.work}/trained/model-last ${vars.work}/pipeline
        ${vars.work}/corpus
    deps:
      - "${vars.work}/trained/model-last"
      - spacy_protobox/evidence.py
      - spacy_protobox/hypernyms.py
      - spacy_protobox/training/calibrate.py
      - spacy_senses/training/graph.py
      - spacy_senses/training/quantise.py
      - spacy_tsd/training/calibrate.py
      - spacy_tsd/training/refit.py
    outputs: ["${vars.work}/pipeline"]

  - name: bundle
    help: "Make the exported weights the ones that the package ships."
    script: ["python scripts/bundle.py ${vars.work}/pipeline"]
    deps: ["${vars.work}/pipeline"]
    outputs: [spacy_senses/data/encoder.bin, spacy_protobox/data/model.bin, spacy_tsd/data/model.bin]

  - name: evaluate
    help: "Print the bundled models' accuracy, and write it as JSON."
    script:
      - "python -m spacy project run fetch-wsd . --vars.wsd ${vars.wsd}"
      - "python -m spacy project run convert . --vars.work ${vars.work}"
      - >-
        python scripts/evaluate.py ${vars.work}/corpus ${vars.wsd} ${vars.work}/accuracy.json
        --trained ${vars.work}/trained/model-last

  - name: benchmark
    help: "Measure speed and memory beside en_core_web_sm."
    script:
      - "python benchmarks/write_text.py ${vars.work}/benchmark.txt"
      - "python benchmarks/speed.py ${vars.work}/benchmark.txt --output ${vars.work}/speed.json"

  - name: package
    help: "Build an installable wheel of the exported pipeline."
    script:
      - >-
        python -m spacy package ${vars.work}/pipeline packages --name senses --build wheel --force
    deps: ["${vars.work}/pipeline"]

  - name: convert-withheld
    help: "Choose the senses to withhold, and write the corpora without them."
    script:
      - >-
        python -m spacy_protobox.training.choose_withheld ${vars.work}/withheld/senses.json
        ${vars.wsd}
      - >-
        python -m spacy_protobox.training.convert ${vars.work}/withheld/corpus
        --withheld ${vars.work}/withheld/senses.json
    deps: [corpus/nouns/examples.tsv, spacy_protobox/training/choose_withheld.py]
    outputs: ["${vars.work}/withheld/senses.json", "${vars.work}/withheld/corpus"]

  - name: fit-withheld
    help: "Train and export a noun model that never sees them. It is not shipped."
    script:
      - >-
        python -m spacy train ${vars.config} --output ${vars.work}/withheld/trained
        --gpu-id ${vars.gpu} --paths.corpus ${vars.work}/withheld/corpus
        --paths.glosses ${vars.work}/glosses.npy --paths.withheld ${vars.work}/withheld/senses.json
        --nlp.pipeline '["tok2vec","tagger","protobox_sense"]' --training.max_steps 600
        --corpora.train.repeats.semcor-train 2 --corpora.train.repeats.written 1
        --corpora.train.repeats.tense-train 0 --corpora.dev.repeats.tense-tuning 0
      - >-
        python scripts/export.py ${vars.work}/withheld/trained/model-last
        ${vars.work}/withheld/pipeline ${vars.work}/withheld/corpus
    deps: [configs, "${vars.work}/withheld/corpus", "${vars.work}/glosses.npy"]
    outputs: ["${vars.work}/withheld/pipeline"]

  - name: evaluate-withheld
    help: "New senses, hypernyms and containment, on what was withheld."
    script:
      - >-
        python -m spacy_protobox.training.evaluate_withheld ${vars.work}/withheld/pipeline
        ${vars.work}/withheld/corpus ${vars.wsd} ${vars.work}/withheld/results.json

  - name: evaluate-teaching
    help: "Teach and discover senses that the withheld model never saw, and present-day ones."
    script:
      - >-
        python scripts/teach_evaluate.py ${vars.work}/withheld ${vars.work}/corpus
        ${vars.work}/teaching.json
      - >-
        python scripts/discover_evaluate.py ${vars.work}/withheld ${vars.work}/corpus
        ${vars.work}/discovery.json

  - name: finetune
    help: "Continue training the bundled models on your own labels."
    script: ["python scripts/finetune.py ${vars.labels} --output ${vars.work}/finetuned"]

  - name: evaluate-finetuning
    help: "What fine-tuning gains on one genre, and loses on the others."
    script:
      - "python -m spacy project run fetch ."
      - "python -m spacy project run convert . --vars.work ${vars.work}"
      - "python scripts/finetune_evaluate.py ${vars.work}/corpus ${vars.work}/finetuning.json"

  - name: reproduce-protobox
    help: "Run the ProtoBox paper's experiments on a small encoder, and write their tables."
    script:
      - "python scripts/fetch.py --wsd ${vars.wsd}"
      - "python -m spacy_protobox.paper.training.convert --wsd ${vars.wsd}"
      - >-
        python -m spacy_protobox.paper.training.reproduce configs/protobox-paper-cpu.cfg
        work/protobox-paper/cpu --page docs/protobox-paper.md

  - name: reproduce-tsd
    help: "Run the tense paper's experiments, and write their tables."
    script:
      - "python -m spacy project run fetch ."
      - "python -m spacy project run convert . --vars.work ${vars.work}"
      - >-
        python -m spacy_tsd.paper.training.reproduce ${vars.work}/corpus
        ${vars.work}/tense-paper.json

format_version: 1
senses:
  - name: vlog.video_blog
    lemmas: [vlog, video blog]
    hypernym: broadcast.n.02
    gloss: a diary that is published as videos
    examples:
      - She films a vlog about her travels.

version: 1
flow: flow.json
# The flow's database is SQLite in memory, so these can run as they are.
real: [Make a sample table, Mask]
tests:
  - name: masks each name, the longest first
    input: { file: letter.txt }
    expect:
      Masked:
        content: |
          <fName> went to the planning office on <fName>
          <fName> stayed at home.

  - name: lets nothing out if the table cannot be read
    mock:
      Mask: { route: failure }
    input: { content: Ann }
    rollback: true
    expect:
      Masked: 0

package headrace

import groovy.transform.CompileStatic
import org.apache.nifi.flowfile.FlowFile

/** What is to become of one FlowFile. `source` numbers the input that it is, or comes from. */
@CompileStatic
class Entry {
    public static final String REMOVED = ''
    private static long count = 0
    public final long id = count++
    public Batch batch
    public int source = -1
    public boolean isChild = true
    public Map<String, String> base = Collections.singletonMap('path', './')
    public Content original
    public long enteredAt
    /** Null once it has left the session. */
    public FlowFile current
    public String route, error, uuid
    public boolean isPenalized, isBeingWritten
}

/** The FlowFiles of one request: those that wait, and those that are ready to go back. */
@CompileStatic
class Batch {
    private final List<List> files
    private final byte[] data
    private final Map<String, List<String>> evaluated = new HashMap<>()
    private final ByteArrayOutputStream written = new ByteArrayOutputStream()
    private List<List> outputs = []
    /** The numbers of the inputs that are not taken yet. */
    public final Deque<Integer> waiting = new ArrayDeque<>()

    Batch(List<List> files, byte[] data) {
        this.files = files
        this.data = data
        for (int number = 0; number < files.size(); number++) waiting.add(number)
    }

    Entry entryFor(int number) {
        List file = files.get(number)
        int start = ((Number) file.get(2)).intValue()
        Entry entry = new Entry()
        entry.batch = this
        entry.source = number
        entry.isChild = false
        entry.base = (Map<String, String>) file.get(0)
        entry.original = new Content(start < 0 ? null : data, start < 0 ? number : start, ((Number) file.get(1)).longValue())
        entry.enteredAt = ((Number) file.get(3)).longValue()
        entry
    }

    /** Each result is used once, because the next may differ. */
    String takeEvaluated(String text, int source) {
        if (!evaluated.containsKey(text)) evaluated.put(text, new ArrayList<String>((List<String>) Channel.ask('evaluateAll', [text])))
        evaluated.get(text).set(source, null)
    }

    void send(FlowFile flowFile) {
        Entry entry = flowFile.$entry
        Content content = flowFile.$content
        Object place = null
        if (!content.is(entry.original) && content.bytes == null) {
            place = content.place
        } else if (!content.is(entry.original)) {
            place = [written.size(), written.size() + content.size]
            written.write(content.bytes, content.place, (int) content.size)
        }
        Map<String, String> changes = flowFile.$changes
        if (entry.uuid != null) {
            changes = new LinkedHashMap<String, String>(changes)
            changes.put('uuid', entry.uuid)
        }
        outputs.add([entry.route, entry.source, entry.isChild, changes, place, entry.isPenalized, entry.error])
        if (written.size() >= Content.PIECE) emit()
    }

    void emit() {
        Channel.note('emit', [outputs], written.toByteArray())
        outputs = []
        written.reset()
    }
}

package headrace

import groovy.transform.CompileStatic

/** Bytes that are here, or that the engine holds under a number and that move in pieces. */
@CompileStatic
class Content {
    public static final int PIECE = 1 << 20
    public static final Content EMPTY = new Content(Channel.NO_BYTES, 0, 0)
    public final byte[] bytes
    /** Into `bytes`, or without them the engine's number. */
    public final int place
    public final long size

    Content(byte[] bytes, int place, long size) {
        this.bytes = bytes
        this.place = place
        this.size = size
    }

    InputStream open() {
        if (bytes == null) return new HeldInput(this)
        new ByteArrayInputStream(bytes, place, (int) size)
    }
}

@CompileStatic
class HeldInput extends InputStream {
    private final Content content
    private long fetched = 0
    private ByteArrayInputStream piece = new ByteArrayInputStream(Channel.NO_BYTES)

    HeldInput(Content content) {
        this.content = content
    }

    private InputStream current() {
        if (piece.available() == 0 && fetched < content.size) {
            long end = Math.min(fetched + Content.PIECE, content.size)
            piece = new ByteArrayInputStream(Channel.exchange('read', [content.place, fetched, end]).bytes)
            fetched = end
        }
        piece
    }

    int read() { current().read() }

    int read(byte[] target, int offset, int length) { current().read(target, offset, length) }

    int available() { (int) Math.min(content.size - fetched + piece.available(), (long) Integer.MAX_VALUE) }
}

@CompileStatic
class ContentOutput extends OutputStream {
    private final ByteArrayOutputStream buffer = new ByteArrayOutputStream()
    private int number = -1
    private long sent = 0
    /** For a stream that the script is handed and closes itself. */
    public Runnable onClose

    void write(int value) {
        buffer.write(value)
        if (buffer.size() >= Content.PIECE) spill()
    }

    void write(byte[] bytes, int offset, int length) {
        for (int done = 0; done < length; done += Content.PIECE) {
            buffer.write(bytes, offset + done, Math.min(Content.PIECE, length - done))
            if (buffer.size() >= Content.PIECE) spill()
        }
    }

    void close() {
        Runnable action = onClose
        onClose = null
        action?.run()
    }

    private void spill() {
        if (number < 0) number = ((Number) Channel.ask('newContent', [])).intValue()
        Channel.note('write', [number], buffer.toByteArray())
        sent += buffer.size()
        buffer.reset()
    }

    Content finish() {
        if (number < 0) return new Content(buffer.toByteArray(), 0, buffer.size())
        spill()
        new Content(null, number, sent)
    }
}

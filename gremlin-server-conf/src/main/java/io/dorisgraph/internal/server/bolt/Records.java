package io.dorisgraph.internal.server.bolt;

import com.google.common.collect.ImmutableMap;
import io.dorisgraph.internal.cypher.host.CypherResult;
import io.dorisgraph.internal.server.request.Failure;
import io.dorisgraph.internal.server.request.ResponseBody;
import io.dorisgraph.internal.spool.Spool;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The results of one RUN as messages, which wait until they are pulled: on disk, once they are
 * many.
 */
final class Records implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Records.class);
  private static final int RECORD = 0x71;
  private static final int MAX_HEAP_BYTES = 256 << 10;

  private final Spool spool;
  private final long waiting;
  private final long limit;
  private boolean writes;
  private @Nullable DataInputStream in;
  private List<String> columns = List.of();
  private Map<String, Long> changes = Map.of();
  private long count;
  private long bytes;

  /** A connection's results share their room, on the heap and in all. */
  Records(long waiting, long limit) {
    this.spool = new Spool((int) Math.max(0, MAX_HEAP_BYTES - waiting));
    this.waiting = waiting;
    this.limit = limit;
  }

  void describe(CypherResult result) {
    columns = result.columns();
    changes = result.changes();
    writes = result.writes();
  }

  List<String> columns() {
    return columns;
  }

  long bytes() {
    return bytes;
  }

  /** What the last SUCCESS says of the query. */
  Map<String, Object> summary() {
    String type = !writes ? "r" : columns.isEmpty() ? "w" : "rw";
    return changes.isEmpty()
        ? Map.of("type", type)
        : Map.of(
            "type",
            type,
            "stats",
            ImmutableMap.builder().putAll(changes).put("contains-updates", true).buildOrThrow());
  }

  void add(List<?> rows) {
    ByteBuf batch = Unpooled.buffer();
    for (Object row : rows) {
      ByteBuf message = Unpooled.buffer();
      PackStream.write(
          Structure.of(
              RECORD, ((Map<?, ?>) row).values().stream().map(BoltValues::ofResult).toList()),
          message);
      byte[] chunks = Framing.chunked(message);
      batch.writeInt(chunks.length).writeBytes(chunks);
      count++;
      bytes += chunks.length;
      if (waiting + bytes > limit) {
        throw Failure.tooManyResults(limit);
      }
    }
    try {
      batch.readBytes(spool, batch.readableBytes());
    } catch (IOException e) {
      throw ResponseBody.noRoom(e);
    }
  }

  boolean hasNext() {
    return count > 0;
  }

  void skip(long wanted) {
    count = wanted >= count ? 0 : count;
    try {
      for (long left = wanted; left > 0 && hasNext(); left--) {
        var unused = next();
      }
    } catch (IOException e) {
      throw ResponseBody.noRoom(e);
    }
  }

  byte[] next() throws IOException {
    in = in == null ? new DataInputStream(new BufferedInputStream(spool.read())) : in;
    count--;
    return in.readNBytes(in.readInt());
  }

  @Override
  public void close() {
    try {
      spool.close();
    } catch (IOException e) {
      LOG.warn("Results were left on disk", e);
    }
  }
}

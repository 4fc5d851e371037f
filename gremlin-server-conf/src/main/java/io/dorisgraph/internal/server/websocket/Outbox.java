package io.dorisgraph.internal.server.websocket;

import io.dorisgraph.internal.server.request.Failure;
import io.dorisgraph.internal.spool.Spool;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The messages that wait for one client, on disk once they are many. Workers never wait for a
 * socket, so a slow reader holds neither a thread nor one of the engine's connections.
 */
final class Outbox {
  private static final Logger LOG = LoggerFactory.getLogger(Outbox.class);
  private static final int MAX_HEAP_BYTES = 256 << 10;

  /** Messages that are all written before the first is read. */
  private static final class Pile {
    final Spool bytes = new Spool(MAX_HEAP_BYTES);
    final DataOutputStream out = new DataOutputStream(bytes);
    DataInputStream in = new DataInputStream(InputStream.nullInputStream());
    int messages;

    void discard() throws IOException {
      in = new DataInputStream(InputStream.nullInputStream());
      bytes.close();
    }
  }

  private final Channel channel;
  private final long maxBytes;
  private Pile filling = new Pile();
  private Pile draining = new Pile();
  private long backlog;
  private boolean closed;

  Outbox(Channel channel, long maxBytes) {
    this.channel = channel;
    this.maxBytes = maxBytes;
  }

  /** Refuses more results while too many are waiting. */
  synchronized void checkRoom() {
    if (backlog > maxBytes) {
      throw Failure.tooManyResults(maxBytes);
    }
  }

  /**
   * Never fails. A client that cannot be sent a message loses its connection, and so hears of it.
   */
  synchronized void add(boolean binary, byte[] message) {
    if (closed) {
      return;
    }
    try {
      if (backlog > 2 * maxBytes) {
        throw new IOException("the client does not read them");
      }
      filling.out.writeBoolean(binary);
      filling.out.writeInt(message.length);
      filling.out.write(message);
      filling.messages++;
      backlog += message.length;
      channel.eventLoop().execute(this::drain);
    } catch (IOException | OutOfMemoryError e) {
      giveUp(e);
    }
  }

  /** Runs on the event loop. */
  void drain() {
    while (channel.isWritable()) {
      WebSocketFrame frame = next();
      if (frame == null) {
        break;
      }
      channel.write(frame).addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
    }
    channel.flush();
  }

  synchronized void close() {
    closed = true;
    try {
      filling.discard();
      draining.discard();
    } catch (IOException e) {
      LOG.warn("Results were left on disk", e);
    }
  }

  private synchronized @Nullable WebSocketFrame next() {
    if (closed || filling.messages + draining.messages == 0) {
      return null;
    }
    try {
      if (draining.messages == 0) {
        draining = filling;
        draining.in = new DataInputStream(draining.bytes.read());
        filling = new Pile();
      }
      boolean binary = draining.in.readBoolean();
      byte[] message = new byte[draining.in.readInt()];
      draining.in.readFully(message);
      backlog -= message.length;
      draining.messages--;
      if (draining.messages == 0) {
        draining.discard();
      }
      return binary
          ? new BinaryWebSocketFrame(Unpooled.wrappedBuffer(message))
          : new TextWebSocketFrame(Unpooled.wrappedBuffer(message));
    } catch (IOException | OutOfMemoryError e) {
      giveUp(e);
      return null;
    }
  }

  /** Closing the pipeline would first wait to send a closing frame. */
  private void giveUp(Throwable cause) {
    LOG.warn(
        "A connection was closed, because its results could not be kept: {}", cause.getMessage());
    close();
    channel
        .pipeline()
        .firstContext()
        .close()
        .addListener(ChannelFutureListener.FIRE_EXCEPTION_ON_FAILURE);
  }
}

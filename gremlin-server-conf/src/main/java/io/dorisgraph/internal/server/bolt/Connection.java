package io.dorisgraph.internal.server.bolt;

import static java.util.Objects.requireNonNull;

import io.dorisgraph.internal.server.access.Logins;
import io.dorisgraph.internal.server.request.Dispatcher;
import io.dorisgraph.internal.server.request.Failure;
import io.dorisgraph.internal.server.request.ResponseBody;
import io.dorisgraph.internal.server.settings.ServerSettings;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.timeout.IdleStateEvent;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Answers a client's messages in their order. After a failure it ignores them until RESET, which
 * also overtakes those that wait. All of it runs on the event loop.
 */
@SuppressWarnings(
    "FutureReturnValueIgnored") // Each outcome goes to the client, or closes its connection.
final class Connection extends ChannelInboundHandlerAdapter implements Conversation.Peer {
  private static final Logger LOG = LoggerFactory.getLogger(Connection.class);
  private static final int SUCCESS = 0x70;
  private static final int IGNORED = 0x7E;
  private static final int FAILURE = 0x7F;
  private static final int MAX_WAITING = 100;
  private static final Duration LOGIN_PATIENCE = Duration.ofSeconds(30);
  private static final byte[] RESET = {(byte) 0xB0, Conversation.RESET};
  private static final byte[] LOGOFF = {(byte) 0xB0, Conversation.LOGOFF};
  private static final byte[] GOODBYE = {(byte) 0xB0, Conversation.GOODBYE};

  private final Channel channel;
  private final Framing framing;
  private final ServerSettings settings;
  private final Conversation conversation;

  /** Each is the bytes of a message, or a {@link Framing.TooLong}. */
  private final Queue<Object> waiting = new ArrayDeque<>();

  private long waitingBytes;
  private int waitingResets;
  private boolean isAnswering;
  private boolean hasFailed;
  private boolean hasEverLoggedIn;

  /** What goes on once the client has read some more. */
  private Runnable whenWritable = () -> {};

  private volatile boolean isBusy;

  Connection(
      Channel channel,
      Framing framing,
      ServerSettings settings,
      Dispatcher dispatcher,
      Logins logins) {
    this.channel = channel;
    this.framing = framing;
    this.settings = settings;
    this.conversation =
        new Conversation(this, new Requests(dispatcher, settings.maxResultBytes()), logins);
  }

  /** Whether its client is waiting for something. Any thread may ask. */
  boolean isBusy() {
    return isBusy;
  }

  @Override
  public Executor loop() {
    return channel.eventLoop();
  }

  @Override
  public boolean hasLogon() {
    return framing.hasLogon();
  }

  @Override
  public void close() {
    channel.close();
  }

  @Override
  public CompletableFuture<?> send(Records records, long count) {
    CompletableFuture<Void> done = new CompletableFuture<>();
    send(records, count, done);
    return done;
  }

  @Override
  public void channelActive(ChannelHandlerContext context) {
    channel
        .eventLoop()
        .schedule(
            () -> hasEverLoggedIn ? null : channel.close(),
            LOGIN_PATIENCE.toMillis(),
            TimeUnit.MILLISECONDS);
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    if (is(message, RESET) && conversation.isLoggedIn()) {
      waitingResets++;
      conversation.interrupt();
    }
    waiting.add(message);
    waitingBytes += size(message);
    proceed();
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext context) {
    if (channel.isWritable()) {
      loop()
          .execute(
              () -> {
                Runnable next = whenWritable;
                whenWritable = () -> {};
                next.run();
                proceed();
              });
    }
  }

  /** Results that nobody reads end with their connection. */
  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (event instanceof IdleStateEvent
        && conversation.hasResults()
        && !(isAnswering && channel.isWritable())) {
      close();
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    conversation.close();
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    // Its message may hold the bytes of a password.
    LOG.atLevel(
            cause instanceof IOException || cause instanceof DecoderException
                ? Level.DEBUG
                : Level.WARN)
        .log("A Bolt connection was closed after a {}", cause.getClass().getName());
    close();
  }

  private void proceed() {
    while (!isAnswering && !waiting.isEmpty() && channel.isWritable()) {
      Object message = waiting.remove();
      waitingBytes -= size(message);
      if (is(message, GOODBYE)) {
        close();
      } else if (is(message, RESET) || (!hasFailed && waitingResets == 0)) {
        answer(message);
      } else if (is(message, LOGOFF)) {
        // Were it ignored, the next user would have this one's rights.
        waiting.clear();
        close();
      } else {
        write(Structure.of(IGNORED));
      }
    }
    channel.flush();
    channel
        .config()
        .setAutoRead(waiting.size() < MAX_WAITING && waitingBytes < settings.maxContentLength);
    isBusy = isAnswering || conversation.hasResults();
  }

  private void answer(Object message) {
    isAnswering = true;
    if (is(message, RESET)) {
      waitingResets = Math.max(0, waitingResets - 1);
    }
    CompletableFuture<Map<String, ?>> answer;
    try {
      answer =
          message instanceof byte[] bytes
              ? conversation.answer(
                  PackStream.readMessage(bytes, settings.maxNesting), bytes.length)
              : CompletableFuture.failedFuture(
                  Failure.tooLarge(((Framing.TooLong) message).maxBytes()).cause());
    } catch (RuntimeException | Error e) {
      answer = CompletableFuture.failedFuture(e);
    }
    answer.whenCompleteAsync(
        (success, thrown) -> {
          try {
            finish(success, thrown);
          } catch (RuntimeException | Error e) {
            channel.pipeline().fireExceptionCaught(e);
          }
        },
        loop());
  }

  private void finish(@Nullable Map<String, ?> success, @Nullable Throwable thrown) {
    isAnswering = false;
    hasFailed = thrown != null;
    if (thrown == null) {
      write(Structure.of(SUCCESS, success));
    } else {
      Failure failure =
          Failure.of(
              thrown instanceof CompletionException ? requireNonNull(thrown.getCause()) : thrown);
      write(
          Structure.of(
              FAILURE,
              Map.of(
                  "code",
                  StatusCodes.of(failure, conversation.canBeRepeated()),
                  "message",
                  failure.message())));
    }
    if (conversation.isLoggedIn()) {
      hasEverLoggedIn = true;
      framing.allow(settings.maxContentLength);
    } else if (hasFailed) {
      // One try at a password for each connection.
      isAnswering = true;
      channel.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
    }
    proceed();
  }

  private void send(Records records, long count, CompletableFuture<Void> done) {
    try {
      long left = count;
      for (; left > 0 && records.hasNext() && waitingResets == 0 && channel.isWritable(); left--) {
        channel.write(Unpooled.wrappedBuffer(records.next()), channel.voidPromise());
      }
      long rest = left;
      if (left > 0 && records.hasNext() && waitingResets == 0) {
        whenWritable = () -> send(records, rest, done);
      } else {
        done.complete(null);
      }
      channel.flush();
    } catch (IOException e) {
      done.completeExceptionally(ResponseBody.noRoom(e));
    } catch (RuntimeException | Error e) {
      done.completeExceptionally(e);
    }
  }

  private void write(Structure message) {
    ByteBuf bytes = Unpooled.buffer();
    PackStream.write(message, bytes);
    channel.write(Unpooled.wrappedBuffer(Framing.chunked(bytes)), channel.voidPromise());
  }

  private static boolean is(Object message, byte[] wanted) {
    return message instanceof byte[] bytes && Arrays.equals(bytes, wanted);
  }

  private static int size(Object message) {
    return message instanceof byte[] bytes ? bytes.length : 0;
  }
}

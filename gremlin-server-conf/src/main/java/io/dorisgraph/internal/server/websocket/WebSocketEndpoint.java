package io.dorisgraph.internal.server.websocket;

import io.dorisgraph.internal.row.Author;
import io.dorisgraph.internal.server.access.Identity;
import io.dorisgraph.internal.server.access.Logins;
import io.dorisgraph.internal.server.drivers.ClientVersion;
import io.dorisgraph.internal.server.drivers.Formats;
import io.dorisgraph.internal.server.request.Client;
import io.dorisgraph.internal.server.request.Dispatcher;
import io.dorisgraph.internal.server.request.Failure;
import io.dorisgraph.internal.server.request.Submission;
import io.dorisgraph.internal.server.settings.ServerSettings;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrameAggregator;
import io.netty.handler.codec.http.websocketx.WebSocketFrameDecoder;
import io.netty.handler.codec.http.websocketx.WebSocketServerProtocolHandler;
import java.util.List;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.apache.tinkerpop.gremlin.util.ser.SerializationException;
import org.jspecify.annotations.Nullable;

/** Reads the messages of one connection, and hands its requests to the dispatcher. */
public final class WebSocketEndpoint extends SimpleChannelInboundHandler<WebSocketFrame> {
  /** What drivers before 3.5, and JavaScript's, send to end a session. */
  private static final String CLOSE = "close";

  private final Dispatcher dispatcher;
  private final Client client;
  private final Formats formats;
  private final int maxBytes;
  private final Outbox outbox;
  private final Login login;
  private ClientVersion generation = ClientVersion.CURRENT;

  public WebSocketEndpoint(
      Channel channel,
      Dispatcher dispatcher,
      Client client,
      Logins logins,
      Formats formats,
      ServerSettings settings) {
    this.dispatcher = dispatcher;
    this.client = client;
    this.formats = formats;
    this.maxBytes = settings.maxContentLength;
    this.outbox = new Outbox(channel, settings.maxResultBytes());
    this.login =
        new Login(
            logins, channel.eventLoop(), settings, identity -> bind(channel, identity, logins));
    channel.closeFuture().addListener(closed -> outbox.close());
  }

  /** Joins fragments into messages. It goes just before this. */
  public ChannelHandler newAggregator() {
    return new WebSocketFrameAggregator(maxBytes) {
      private @Nullable WebSocketReply oversized;

      @Override
      protected void handleOversizedMessage(ChannelHandlerContext context, WebSocketFrame start) {
        oversized = blindReply(Envelope.of(start, formats.of(generation)));
      }

      /** The Java driver takes no answer before it has sent the whole request. */
      @Override
      protected void decode(ChannelHandlerContext context, WebSocketFrame frame, List<Object> out)
          throws Exception {
        super.decode(context, frame, out);
        if (oversized != null && frame.isFinalFragment()) {
          oversized.fail(Failure.tooLarge(maxBytes));
          oversized = null;
        }
      }
    };
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (event instanceof WebSocketServerProtocolHandler.HandshakeComplete handshake) {
      String decoder = context.pipeline().context(WebSocketFrameDecoder.class).name();
      context.pipeline().addBefore(decoder, null, new FrameSplitter());
      generation =
          ClientVersion.ofHandshake(handshake.requestHeaders().get(HttpHeaderNames.USER_AGENT, ""));
      login.byHeader(handshake.requestHeaders().get(HttpHeaderNames.AUTHORIZATION));
    }
    context.fireUserEventTriggered(event);
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext context) {
    if (context.channel().isWritable()) {
      context.executor().execute(outbox::drain);
    }
    context.fireChannelWritabilityChanged();
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, WebSocketFrame frame) {
    Envelope envelope = Envelope.of(frame, formats.of(generation));
    int bytes = frame.content().readableBytes();
    if (bytes > maxBytes) {
      blindReply(envelope).fail(Failure.tooLarge(maxBytes));
      return;
    }
    RequestMessage message;
    try {
      message = envelope.read();
    } catch (SerializationException | RuntimeException | StackOverflowError | OutOfMemoryError e) {
      blindReply(envelope)
          .fail(
              Failure.of(
                  Failure.unreadable(
                      e,
                      "the request cannot be read as "
                          + envelope.serializer().mimeTypesSupported()[0]
                          + "; check the driver's version and serializer")));
      return;
    }
    WebSocketReply reply = new WebSocketReply(outbox, envelope, message.getRequestId());
    if (Tokens.OPS_AUTHENTICATION.equals(message.getOp())) {
      login.bySasl(message.getArgs().get(Tokens.ARGS_SASL), reply);
    } else if (CLOSE.equals(message.getOp())) {
      client.closeSession(String.valueOf(message.getArgs().get(Tokens.ARGS_SESSION)));
      reply.send(ResponseStatusCode.NO_CONTENT);
    } else {
      login.then(
          bytes,
          reply,
          user ->
              dispatcher.submit(
                  client,
                  new Submission(message, bytes, generation, null),
                  () -> new Author(user, message.getRequestId().toString()),
                  reply));
    }
  }

  /** Each request checks the login again, and the connection is closed once that has ended. */
  private void bind(Channel channel, Identity identity, Logins logins) {
    client.logIn(identity::roles);
    Runnable unwatch = logins.watch(identity, () -> dismiss(channel));
    channel.closeFuture().addListener(closed -> unwatch.run());
  }

  /** It does not wait for a client that reads nothing. */
  @SuppressWarnings("FutureReturnValueIgnored") // The connection ends either way.
  private static void dismiss(Channel channel) {
    channel.writeAndFlush(
        new CloseWebSocketFrame(
            WebSocketCloseStatus.POLICY_VIOLATION, Failure.of(Identity.ended()).message()));
    channel.close();
  }

  /** For a request that has not been read. */
  private WebSocketReply blindReply(Envelope envelope) {
    return new WebSocketReply(outbox, envelope, envelope.likelyId());
  }
}

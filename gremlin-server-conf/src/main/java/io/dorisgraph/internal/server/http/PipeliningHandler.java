package io.dorisgraph.internal.server.http;

import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpChunkedInput;
import io.netty.handler.codec.http.LastHttpContent;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Holds back a request until the one before it has been answered in full. Answers then keep their
 * order, and a client that sends without reading has only one waiting.
 */
public final class PipeliningHandler extends ChannelDuplexHandler {
  private static final int MAX_HELD = 16;

  private final Queue<FullHttpRequest> held = new ArrayDeque<>();
  private boolean busy;

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    if (!(message instanceof FullHttpRequest request)) {
      context.fireChannelRead(message);
      return;
    }
    held.add(request);
    if (held.size() > MAX_HELD) {
      context.close().addListener(ChannelFutureListener.FIRE_EXCEPTION_ON_FAILURE);
    } else if (!busy) {
      next(context);
    }
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // Whoever writes has the promise.
  public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
    boolean ends = message instanceof LastHttpContent || message instanceof HttpChunkedInput;
    context.write(message, ends ? promise.unvoid().addListener(sent -> next(context)) : promise);
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext context) {
    held.forEach(FullHttpRequest::release);
    held.clear();
  }

  private void next(ChannelHandlerContext context) {
    FullHttpRequest request = context.channel().isActive() ? held.poll() : null;
    busy = request != null;
    if (request != null) {
      context.fireChannelRead(request);
    }
  }
}

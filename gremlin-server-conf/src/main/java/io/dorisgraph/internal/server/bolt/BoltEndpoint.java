package io.dorisgraph.internal.server.bolt;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.Uninterruptibles;
import io.dorisgraph.internal.server.access.Logins;
import io.dorisgraph.internal.server.request.Dispatcher;
import io.dorisgraph.internal.server.settings.ServerSettings;
import io.dorisgraph.internal.server.settings.Tls;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.timeout.IdleStateHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.GlobalEventExecutor;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** The port for Bolt, under the server's users, TLS and limits. */
public final class BoltEndpoint {
  private static final Duration POLL = Duration.ofMillis(20);

  private final EventLoopGroup loops =
      new NioEventLoopGroup(0, new DefaultThreadFactory("dorisgraph-bolt", true));
  private final ChannelGroup channels = new DefaultChannelGroup(GlobalEventExecutor.INSTANCE);

  private BoltEndpoint() {}

  public static BoltEndpoint start(
      ServerSettings settings, int port, Dispatcher dispatcher, Logins logins)
      throws IOException, GeneralSecurityException {
    SslContext tls = settings.isSecure() ? Tls.of(settings.ssl, unused -> {}) : null;
    BoltEndpoint endpoint = new BoltEndpoint();
    ChannelInitializer<Channel> initializer =
        new ChannelInitializer<>() {
          @Override
          protected void initChannel(Channel channel) {
            endpoint.channels.add(channel);
            if (tls != null) {
              channel.pipeline().addLast(tls.newHandler(channel.alloc()));
            }
            Framing framing = new Framing();
            channel
                .pipeline()
                .addLast(
                    new IdleStateHandler(
                        0, 0, settings.transactionIdleTimeout, TimeUnit.MILLISECONDS),
                    framing,
                    new Connection(channel, framing, settings, dispatcher, logins));
          }
        };
    try {
      endpoint.channels.add(
          new ServerBootstrap()
              .group(endpoint.loops)
              .channel(NioServerSocketChannel.class)
              .childOption(ChannelOption.SO_KEEPALIVE, true)
              .childHandler(initializer)
              .bind(settings.host, port)
              .syncUninterruptibly()
              .channel());
    } catch (RuntimeException e) {
      endpoint.stop(Duration.ZERO);
      throw e;
    }
    return endpoint;
  }

  /** Gives clients some time to read what is left for them. */
  public void stop(Duration patience) {
    Stopwatch watch = Stopwatch.createStarted();
    while (watch.elapsed().compareTo(patience) < 0
        && channels.stream()
            .map(channel -> channel.pipeline().get(Connection.class))
            .anyMatch(each -> each != null && each.isBusy())) {
      Uninterruptibles.sleepUninterruptibly(POLL);
    }
    channels.close().awaitUninterruptibly();
    loops.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
  }
}

package io.dorisgraph.internal.server.bolt;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.CorruptedFrameException;
import java.io.ByteArrayOutputStream;
import java.util.List;

/**
 * Agrees on a version, and then joins each message's chunks. It passes a message on as an array of
 * bytes.
 */
final class Framing extends ByteToMessageDecoder {
  private static final int PREAMBLE = 0x6060B017;
  private static final int PROPOSALS = 4;
  private static final int MAJOR = 5;
  private static final int LATEST_MINOR = 4;
  private static final int MAX_CHUNK = 0xFFFF;
  private static final int BEFORE_LOGIN = 16 << 10;
  private static final int UNKNOWN = -1;

  private ByteArrayOutputStream message = new ByteArrayOutputStream();
  private int maxBytes = BEFORE_LOGIN;

  /** The limit as it was when this message began. */
  private int maxBytesOfMessage;

  private int minor = UNKNOWN;

  /** A message as chunks, with the mark of its end. */
  static byte[] chunked(ByteBuf content) {
    ByteBuf chunks = Unpooled.buffer(content.readableBytes() + 2 * Short.BYTES);
    while (content.isReadable()) {
      int length = Math.min(MAX_CHUNK, content.readableBytes());
      chunks.writeShort(length).writeBytes(content, length);
    }
    return ByteBufUtil.getBytes(chunks.writeShort(0));
  }

  /** From 5.1 on, the login is a message of its own. */
  boolean hasLogon() {
    return minor > 0;
  }

  void allow(int bytes) {
    maxBytes = bytes;
  }

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
    if (minor == UNKNOWN) {
      shakeHands(context, in);
    } else if (in.readableBytes() >= Short.BYTES
        && in.readableBytes() - Short.BYTES >= in.getUnsignedShort(in.readerIndex())) {
      byte[] chunk = ByteBufUtil.getBytes(in.readSlice(in.readUnsignedShort()));
      maxBytesOfMessage = message.size() == 0 ? maxBytes : maxBytesOfMessage;
      // The rest of a message that is too long is dropped, so that its sender can be told.
      if (message.size() <= maxBytesOfMessage) {
        message.writeBytes(chunk);
      }
      if (chunk.length == 0 && message.size() > 0) {
        out.add(
            message.size() > maxBytesOfMessage
                ? new TooLong(maxBytesOfMessage)
                : message.toByteArray());
        message = new ByteArrayOutputStream();
      }
    }
  }

  /** Stands for a message with more than so many bytes. */
  record TooLong(int maxBytes) {}

  /** Each proposal is a version, and how many minor ones below it would do too. */
  private void shakeHands(ChannelHandlerContext context, ByteBuf in) {
    if (in.readableBytes() >= Integer.BYTES && in.getInt(in.readerIndex()) != PREAMBLE) {
      in.skipBytes(in.readableBytes());
      throw new CorruptedFrameException("it is not Bolt");
    } else if (in.readableBytes() < (1 + PROPOSALS) * Integer.BYTES) {
      return;
    }
    in.skipBytes(Integer.BYTES);
    for (int i = 0; i < PROPOSALS; i++) {
      int range = in.skipBytes(1).readUnsignedByte();
      int highest = in.readUnsignedByte();
      if (in.readUnsignedByte() == MAJOR && highest - range <= LATEST_MINOR) {
        minor = Math.max(minor, Math.min(highest, LATEST_MINOR));
      }
    }
    context
        .writeAndFlush(Unpooled.copyInt(minor == UNKNOWN ? 0 : minor << Byte.SIZE | MAJOR))
        .addListener(
            minor == UNKNOWN
                ? ChannelFutureListener.CLOSE
                : ChannelFutureListener.CLOSE_ON_FAILURE);
  }
}

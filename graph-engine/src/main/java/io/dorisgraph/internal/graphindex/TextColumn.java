package io.dorisgraph.internal.graphindex;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.carrotsearch.hppc.IntArrayList;
import com.google.common.primitives.Chars;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A text for each element of a table, packed as UTF-8. It holds ids and rows, which seldom repeat.
 */
final class TextColumn {
  private static final int PAGE_BITS = 16;
  private static final int PAGE_SIZE = 1 << PAGE_BITS;

  /** The most bytes of one text, so that it fits a page after its length. */
  static final int MAX_LENGTH = PAGE_SIZE - 3;

  /** The most bytes of all, so that a position fits an int. */
  static final long MAX_BYTES = Integer.MAX_VALUE / 2;

  private final byte[][] pages;

  /** A page and an offset in it, or 0 for no text. */
  private final int[] positions;

  private final SparseArray<String> changed;
  private final long bytes;

  private TextColumn(byte[][] pages, int[] positions, SparseArray<String> changed, long bytes) {
    this.pages = pages;
    this.positions = positions;
    this.changed = changed;
    this.bytes = bytes;
  }

  /** Collects texts, in any order. */
  static final class Builder {
    private final List<byte[]> pages = new ArrayList<>();
    private final IntArrayList positions = new IntArrayList();
    private final ByteBuffer page = ByteBuffer.allocate(PAGE_SIZE).put((byte) 0);
    private long bytes;

    void set(int element, String text) {
      byte[] encoded = text.getBytes(UTF_8);
      if (Character.BYTES + encoded.length > page.remaining()) {
        endPage();
      }
      positions.resize(Math.max(positions.size(), element + 1));
      positions.set(element, (pages.size() << PAGE_BITS) | page.position());
      page.putChar((char) encoded.length).put(encoded);
      bytes += Integer.BYTES + Character.BYTES + encoded.length;
      if (bytes > MAX_BYTES) {
        throw new NotIndexable("its texts take over 1 GB");
      }
    }

    long bytes() {
      return bytes;
    }

    TextColumn build() {
      endPage();
      return new TextColumn(
          pages.toArray(byte[][]::new), positions.toArray(), SparseArray.empty(), bytes);
    }

    private void endPage() {
      pages.add(Arrays.copyOf(page.array(), page.position()));
      page.clear();
    }
  }

  /** The empty text for an element that has none. */
  String get(int element) {
    String text = changed.get(element);
    if (text != null) {
      return text;
    }
    int position = element < positions.length ? positions[element] : 0;
    if (position == 0) {
      return "";
    }
    byte[] page = pages[position >>> PAGE_BITS];
    int offset = position & (PAGE_SIZE - 1);
    return new String(
        page, offset + Character.BYTES, Chars.fromBytes(page[offset], page[offset + 1]), UTF_8);
  }

  TextColumn with(int element, String text) {
    return new TextColumn(
        pages,
        positions,
        changed.with(element, text),
        bytes + Dictionary.bytesOf(text) - Dictionary.bytesOf(changed.get(element)));
  }

  /** The same texts, with the elements of these numbers numbered from 0. */
  TextColumn compacted(int[] elements) {
    if (changed.size() == 0 && elements.length == positions.length) {
      return new TextColumn(pages, Groups.map(elements, positions), changed, bytes);
    }
    Builder builder = new Builder();
    for (int i = 0; i < elements.length; i++) {
      builder.set(i, get(elements[i]));
    }
    return builder.build();
  }

  int changeCount() {
    return changed.size();
  }

  long bytes() {
    return bytes + changed.bytes();
  }
}

"""A bare WebKitGTK window that says it is an iPad. It answers each line of JavaScript on its input with a line of JSON.

WebKitWebDriver would not do: it ends its session when the network process dies. This calls the C library directly, so
that it runs in the project's own Python.
"""

import json
import sys
from ctypes import CDLL, CFUNCTYPE, c_int, c_ssize_t, c_void_p, string_at

IPAD = b"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/18.3 Safari/605.1.15"
_READABLE = 1
_LIBRARY = CDLL("libwebkit2gtk-4.1.so.0")


def call(name, *arguments):
    function = getattr(_LIBRARY, name)
    function.restype = c_void_p
    return c_void_p(function(*arguments))


@CFUNCTYPE(None, c_void_p, c_void_p, c_void_p)
def answer(view, result, _data):
    value = call("webkit_web_view_call_async_javascript_function_finish", c_void_p(view), c_void_p(result), None)
    text = string_at(call("jsc_value_to_string", value)).decode() if value else '{"error": "The page has gone."}'
    print(text, flush=True)


@CFUNCTYPE(c_int, c_void_p, c_void_p, c_void_p)
def evaluate(_input, _condition, view):
    expression = json.loads(sys.stdin.readline())
    body = f"""
        try {{ return JSON.stringify({{ value: await ({expression}) }}); }}
        catch (error) {{ return JSON.stringify({{ error: String(error) }}); }}"""
    unused = [None] * 4
    function = "webkit_web_view_call_async_javascript_function"
    call(function, c_void_p(view), body.encode(), c_ssize_t(-1), *unused, answer, None)
    return True


if __name__ == "__main__":
    call("gtk_init", None, None)
    view = call("webkit_web_view_new")
    call("webkit_settings_set_user_agent", call("webkit_web_view_get_settings", view), IPAD)
    window = call("gtk_window_new", 0)
    call("gtk_window_set_default_size", window, 390, 664)
    call("gtk_container_add", window, view)
    call("gtk_widget_show_all", window)
    call("webkit_web_view_load_uri", view, sys.argv[1].encode())
    call("g_io_add_watch", call("g_io_channel_unix_new", sys.stdin.fileno()), _READABLE, evaluate, view)
    call("gtk_main")

"""Prints the poses of a ROS 1 bag, MCAP or db3 file as CSV, with the rosbags package."""
import importlib
import sys
from pathlib import Path

typesys = importlib.import_module("rosbags.typesys")
path, topic = Path(sys.argv[1]), sys.argv[2]
is_ros1 = path.suffix == ".bag"
types = typesys.get_typestore(typesys.Stores.ROS1_NOETIC if is_ros1 else typesys.Stores.ROS2_HUMBLE)
decode = types.deserialize_ros1 if is_ros1 else types.deserialize_cdr
with importlib.import_module("rosbags.rosbag1" if is_ros1 else "rosbags.rosbag2").Reader(path) as reader:
    for connection, _, data in reader.messages([each for each in reader.connections if each.topic == topic]):
        message = decode(data, connection.msgtype)
        stamp, point = message.header.stamp, message.pose.position
        sys.stdout.write(f"{stamp.sec}.{stamp.nanosec:09},{point.y:.6f},{-point.x:.6f},{point.z:.6f}\n")
